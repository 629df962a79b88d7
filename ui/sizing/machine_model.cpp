#include "ui/sizing/machine_model.h"

#include "ui/sizing/typed_number.h"

#include "core/tables/sizing_tables.h"
#include <QSettings>

namespace kneepoint::ui {
namespace {

enum MachineColumn { Name, Cores, Reserved, Memory, Bandwidth, Ports, Price, Count };
constexpr auto settingsKey = "sizing/machines";

QStringList rowWith(double cores) {
    QStringList row(Count);
    row[Cores] = formatNumber(cores);
    return row;
}

} // namespace

MachineModel::MachineModel(QObject* parent) : QAbstractTableModel(parent) {
    for (const QVariant& row : QSettings().value(settingsKey).toList()) {
        m_rows << row.toStringList();
        m_rows.last().resize(Count);
    }
    if (m_rows.isEmpty()) {
        for (const Machine& machine : SizingRequest().machines) {
            m_rows << rowWith(machine.cores);
        }
    }
}

QList<Machine> MachineModel::machines() const {
    QList<Machine> machines;
    for (const QStringList& row : m_rows) {
        const auto number = [&](MachineColumn column) {
            const QString heading = machineHeadings().value(column);
            return typedNumber(column == Price ? withoutUnits(row[column]) : row[column],
                               tr("Machine %1, %2").arg(machines.size() + 1).arg(heading),
                               column == Reserved ? "%" : "");
        };
        machines.append({row[Name], number(Cores).value_or(0), number(Reserved).value_or(0), number(Memory),
                         number(Bandwidth), number(Ports), number(Price)});
    }
    return machines;
}

PriceTerms MachineModel::priceTerms(const PriceTerms& stated) const {
    PriceTerms terms;
    for (const QStringList& row : m_rows) {
        if (PriceTerms own; !row[Price].isEmpty()) {
            own.learn(row[Price]);
            terms.currency = own.currency.isEmpty() ? stated.currency : terms.currency;
            terms.period = own.period ? terms.period : stated.period;
        }
    }
    for (const QStringList& row : m_rows) {
        terms.learn(row[Price]);
    }
    return {terms.currency.isEmpty() ? stated.currency : terms.currency, terms.period ? terms.period : stated.period};
}

void MachineModel::show(const QList<Machine>& machines) {
    beginResetModel();
    m_rows.clear();
    for (const Machine& machine : machines) {
        m_rows.append({machine.name, asTyped(machine.cores),
                       machine.reservedPercent > 0 ? asTyped(machine.reservedPercent) : QString(),
                       asTyped(machine.memoryGib), asTyped(machine.mbitPerSecond), asTyped(machine.ports),
                       asTyped(machine.price)});
    }
    endResetModel();
}

void MachineModel::replace(const QList<Machine>& machines) {
    show(machines);
    save();
}

void MachineModel::add() {
    beginInsertRows({}, rowCount({}), rowCount({}));
    m_rows << rowWith(4);
    endInsertRows();
    save();
}

void MachineModel::remove(int row) {
    if (row >= 0 && row < m_rows.size()) {
        beginRemoveRows({}, row, row);
        m_rows.removeAt(row);
        endRemoveRows();
        save();
    }
}

void MachineModel::save() {
    QSettings().setValue(settingsKey, QVariantList(m_rows.begin(), m_rows.end()));
    emit edited();
}

int MachineModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int MachineModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Count;
}

QVariant MachineModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && (role == Qt::DisplayRole || role == Qt::EditRole)) {
        return m_rows[index.row()][index.column()];
    }
    return role == Qt::TextAlignmentRole && index.isValid() ? QVariant(Qt::AlignCenter) : QVariant();
}

QVariant MachineModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? QVariant(machineHeadings().value(section).replace(" (", "\n("))
               : QVariant();
}

Qt::ItemFlags MachineModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable : Qt::NoItemFlags;
}

bool MachineModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::EditRole) {
        return false;
    }
    m_rows[index.row()][index.column()] = value.toString().simplified();
    emit dataChanged(index, index);
    save();
    return true;
}

} // namespace kneepoint::ui
