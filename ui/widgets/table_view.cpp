#include "ui/widgets/table_view.h"

#include "ui/theme.h"
#include "ui/widgets/parts.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>

namespace kneepoint::ui {
namespace {

QString onTwoLines(QString heading) {
    const qsizetype after = heading.contains(" (") ? heading.indexOf(" (") : heading.indexOf(' ', heading.size() / 2);
    const qsizetype space = after >= 0 ? after : heading.lastIndexOf(' ');
    return space >= 0 ? heading.replace(space, 1, '\n') : heading;
}

} // namespace

void TableModel::setTable(Table table) {
    beginResetModel();
    m_table = std::move(table);
    m_numeric.clear();
    for (qsizetype column = 0; column < m_table.columns.size(); ++column) {
        m_numeric << m_table.isNumeric(column);
    }
    endResetModel();
}

void TableModel::wrapHeadings(bool wrap) {
    if (std::exchange(m_wrapsHeadings, wrap) != wrap && columnCount({}) > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    }
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::alignment(int column) const {
    return static_cast<int>(Qt::AlignVCenter | (m_numeric.value(column) ? Qt::AlignRight : Qt::AlignLeft));
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    constexpr std::array tones{colour::text, colour::good, colour::bad, colour::doubtful};
    const Cell& cell = m_table.rows[index.row()][index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text.local();
    case Qt::ToolTipRole:
        return plainToolTip((!cell.help.isEmpty() || cell.number ? cell.help : cell.text).local());
    case Qt::TextAlignmentRole:
        return alignment(index.column());
    case Qt::ForegroundRole:
        return colourOf(tones.at(static_cast<std::size_t>(cell.tone)));
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        const QString heading = m_table.columns.value(section).heading;
        return m_wrapsHeadings ? onTwoLines(heading) : heading;
    }
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole) {
        return plainToolTip(m_table.columns.value(section).help);
    }
    return role == Qt::TextAlignmentRole ? alignment(section) : QVariant();
}

void compactRows(QTableView* view) {
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(0);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 7);
    view->horizontalHeader()->setHighlightSections(false);
}

TableView::TableView(const QString& name, const QString& accessibleName, QString emptyText)
    : m_emptyText(std::move(emptyText)) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setModel(&m_model);
    setWordWrap(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    compactRows(this);
    auto* copy = new QAction(tr("Copy the table"), this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    connect(copy, &QAction::triggered, this, [this] { QGuiApplication::clipboard()->setText(toTabbed(table())); });
    auto* markdown = new QAction(tr("Copy as Markdown"), this);
    connect(markdown, &QAction::triggered, this,
            [this] { QGuiApplication::clipboard()->setText(toMarkdown(table())); });
    addActions({copy, markdown});
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void TableView::setTable(Table table) {
    const int scrolled = verticalScrollBar()->value();
    m_model.setTable(table.rows.isEmpty() ? Table() : std::move(table));
    m_model.wrapHeadings(false);
    m_unwrappedWidth = fitColumns();
    wrapIfNarrow();
    verticalScrollBar()->setValue(scrolled);
}

int TableView::fitColumns() {
    constexpr int widestColumn = 340;
    const int columns = m_model.columnCount({});
    // A last column of text takes whatever room is left; its tooltips hold the rest.
    const bool stretches = columns > 0 && !table().isNumeric(columns - 1);
    horizontalHeader()->setStretchLastSection(false);
    resizeColumnsToContents();
    int total = 0;
    for (int column = 0; column < columns; ++column) {
        setColumnWidth(column, std::min(columnWidth(column),
                                        stretches && column + 1 == columns ? widestColumn / 2 : widestColumn));
        total += columnWidth(column);
    }
    horizontalHeader()->setStretchLastSection(stretches);
    return total;
}

/// Headings take two lines only where they would push the last columns out of sight.
void TableView::wrapIfNarrow() {
    if (const bool narrow = m_unwrappedWidth > width() - verticalScrollBar()->sizeHint().width();
        narrow != m_model.wrapsHeadings()) {
        m_model.wrapHeadings(narrow);
        fitColumns();
        updateGeometries();
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    wrapIfNarrow();
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (table().rows.isEmpty()) {
        QPainter painter(viewport());
        painter.setPen(colourOf(colour::muted));
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
    }
}

} // namespace kneepoint::ui
