#include "ui/design/offer_dialog.h"

#include "core/common/text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/table_view.h"

#include <QDialog>
#include <QLineEdit>

namespace kneepoint::ui {

std::optional<Offer> chooseOffer(QWidget* parent, const Field& field, const QList<Offer>& offers) {
    Table table;
    for (const QString& heading : field.offerHeadings.isEmpty() ? QStringList{field.label} : field.offerHeadings) {
        table.columns.append({heading});
    }
    for (const Offer& offer : offers) {
        table.rows.append(QList<Cell>(offer.columns.begin(), offer.columns.end()));
    }
    QDialog dialog(parent->window());
    dialog.setWindowTitle(field.label);
    dialog.resize(QSize(12 + 10 * static_cast<int>(table.columns.size()), 26) * dialog.fontMetrics().height());
    QLineEdit* search = lineEdit("offerSearch", Text::tr("Search"));
    search->setPlaceholderText(search->accessibleName());
    auto* list = new TableView("offers", field.label, Text::tr("None is running."));
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setTable(table);
    QPushButton* cancel = button(Text::tr("Cancel"), "cancel");
    QPushButton* take = button(Text::tr("Choose"), "proceed", Role::Primary);
    take->setDefault(true);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(search);
    layout->addWidget(list, 1);
    layout->addLayout(row({nullptr, cancel, take}));

    const auto filter = [&](const QString& words) {
        int first = -1;
        for (int index = static_cast<int>(offers.size()) - 1; index >= 0; --index) {
            list->setRowHidden(index, !hasEveryWord(offers[index].columns.join(' '), words));
            first = list->isRowHidden(index) ? first : index;
        }
        list->setCurrentIndex(list->model()->index(first, 0));
        take->setEnabled(first >= 0);
    };
    filter({});
    QObject::connect(search, &QLineEdit::textChanged, &dialog, filter);
    QObject::connect(list, &TableView::doubleClicked, &dialog, &QDialog::accept);
    QObject::connect(take, &QPushButton::clicked, &dialog, &QDialog::accept);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted && list->currentIndex().isValid()
               ? std::optional(offers[list->currentIndex().row()])
               : std::nullopt;
}

} // namespace kneepoint::ui
