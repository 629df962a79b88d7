#include "ui/compare/column_dialog.h"

#include "core/common/text.h"
#include "core/import/stage_columns.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/parts.h"
#include <QComboBox>
#include <QGridLayout>
#include <QScrollArea>

namespace kneepoint::ui {
namespace {

QComboBox* choiceFor(const ColumnPreview& column) {
    auto* choice = new QComboBox;
    choice->setAccessibleName(column.heading);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(22);
    if (column.meaning.isEmpty()) {
        choice->addItem(Text::tr("Not understood"));
    }
    for (const auto& [meaning, name] : columnMeanings()) {
        choice->addItem(name, meaning);
    }
    if (!column.meaning.isEmpty() && choice->findData(column.meaning) < 0) {
        choice->addItem(column.meaning, column.meaning);
    }
    choice->setCurrentIndex(std::max(0, choice->findData(column.meaning)));
    return choice;
}

} // namespace

std::optional<ColumnChoices> askAboutColumns(const UnknownColumns& table, QWidget* parent) {
    constexpr qsizetype mostRowsInView = 9;
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setHorizontalSpacing(16);
    for (int place = 0; const QString& title : {Text::tr("Heading"), Text::tr("First cells"), Text::tr("It holds")}) {
        grid->addWidget(new Label(title, Role::Muted), 0, place++);
    }
    QList<QComboBox*> choices;
    for (const ColumnPreview& column : table.columns) {
        const int line = grid->rowCount();
        choices << choiceFor(column);
        choices.last()->setObjectName(QStringLiteral("column%1").arg(line));
        grid->addWidget(new Label(column.heading.simplified().left(60)), line, 0);
        grid->addWidget(new Label(column.firstCells.join(QStringLiteral(" · ")).left(60), Role::Muted), line, 1);
        grid->addWidget(choices.last(), line, 2);
    }
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(grid->rowCount(), 1);
    auto* scroll = new QScrollArea;
    scroll->setWidget(sheet);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setMinimumSize(40 * sheet->fontMetrics().height(),
                           static_cast<int>(std::min(choices.size(), mostRowsInView) + 1) *
                               (choices.first()->sizeHint().height() + 12));

    FormDialog dialog(Text::tr("What do the columns hold?"), Text::tr("Import"), parent);
    dialog.add({}, "columnAdvice",
               new Label(Text::tr("Choose one column as the level of load. Units such as ms or s are taken from the "
                                  "headings and the cells.")));
    dialog.add({}, "columnSheet", scroll);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    ColumnChoices chosen;
    for (qsizetype index = 0; index < choices.size(); ++index) {
        if (const QString meaning = choices[index]->currentData().toString(); meaning != table.columns[index].meaning) {
            chosen[table.columns[index].heading] = meaning;
        }
    }
    return chosen;
}

} // namespace kneepoint::ui
