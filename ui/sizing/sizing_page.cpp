#include "ui/sizing/sizing_page.h"

#include "core/charts/cost_chart.h"
#include "core/common/error.h"
#include "core/store/store.h"
#include "core/tables/sizing_tables.h"
#include "ui/charts/chart.h"
#include "ui/sizing/machine_model.h"
#include "ui/sizing/sizing_form.h"
#include "ui/widgets/export_flow.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPlainTextEdit>

namespace kneepoint::ui {

SizingPage::SizingPage(QString storePath)
    : m_storePath(std::move(storePath)), m_runChoice(choiceBox("sizedRun", tr("Run", "a noun"))),
      m_conclusion(new Label({}, Role::Conclusion, "sizingConclusion")),
      m_model(new Label({}, Role::Muted, "sizingModel")), m_message(new Label({}, Role::Note, "sizingMessage")),
      m_form(new SizingForm), m_machines(new MachineModel(this)), m_chart(new Chart("cost")),
      m_table(new TableView("sizing", tr("What each machine carries"), tr("No sizing table."))),
      m_notes(notesView("sizingNotes", {})), m_working(new Label({}, Role::Muted, "sizingWorking")),
      m_export(exportButton("exportSizing", Role::Primary)),
      m_loading([this](const QString& message) { refuse(message); }),
      m_sizing([this](const QString& message) { refuse(message); }) {
    auto* assumptions = new Card({}, scrolling(m_form));
    m_form->addRunChoice(m_runChoice);
    assumptions->setFixedWidth(24 * fontMetrics().height());
    auto* top = new QWidget;
    top->setLayout(row({assumptions, new Card({}, m_chart)}));
    top->layout()->setContentsMargins({});
    auto* result = new Card({}, m_table);
    result->body()->insertLayout(0, row({new Label(tr("What each machine carries"), Role::Heading), nullptr,
                                         new Label(tr("Click a figure to see where it came from."), Role::Hint)}));
    result->body()->addWidget(m_working);
    QWidget* bottom = split("machines", Qt::Horizontal, {{makeMachinesCard(), 3}, {new Card(tr("Notes"), m_notes), 2}});

    QVBoxLayout* layout = pageLayout(this);
    layout->addLayout(pageHeader({m_conclusion, m_model}, {m_export}));
    layout->addWidget(m_message);
    layout->addWidget(split("sizing", Qt::Vertical, {{top, 7}, {result, 6}, {bottom, 5}}), 1);

    connect(m_runChoice, &QComboBox::activated, this, [this] { open(m_runChoice->currentData().toLongLong()); });
    const auto edited = [this] {
        m_message->say({});
        recompute();
    };
    connect(m_form, &SizingForm::edited, this, edited);
    connect(m_machines, &MachineModel::edited, this, edited);
    connect(m_export, &QPushButton::clicked, this, &SizingPage::exportTable);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &SizingPage::explain);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    recompute();
}

QWidget* SizingPage::makeMachinesCard() {
    auto* view = new QTableView;
    view->setObjectName("machines");
    view->setAccessibleName(tr("Machines"));
    view->setModel(m_machines);
    view->setTabKeyNavigation(false);
    view->setEditTriggers(QAbstractItemView::AllEditTriggers);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    compactRows(view);
    view->horizontalHeader()->setMinimumSectionSize(3 * fontMetrics().height());
    view->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    QPushButton* add = button(tr("Add"), "addMachine", Role::Link);
    QPushButton* remove = button(tr("Remove"), "removeMachine", Role::Link);
    connect(add, &QPushButton::clicked, view, [this, view] {
        m_machines->add();
        view->scrollToBottom();
    });
    connect(remove, &QPushButton::clicked, view, [this, view] {
        m_machines->remove(view->currentIndex().isValid() ? view->currentIndex().row() : m_machines->rowCount({}) - 1);
    });
    auto* card = new Card({}, view);
    QHBoxLayout* heading = row({new Label(tr("Machines"), Role::Heading),
                                new Label(tr("An empty cell sets no limit."), Role::Hint), add, remove});
    heading->setStretch(1, 1);
    heading->setSpacing(14);
    card->body()->insertLayout(0, heading);
    return card;
}

void SizingPage::setRuns(const QList<RunRecord>& runs) {
    m_runChoice->clear();
    for (const RunRecord& run : runs) {
        m_runChoice->addItem(run.title(), run.id);
    }
    if (runs.isEmpty()) {
        m_run = {};
        return recompute();
    }
    open(std::ranges::count(runs, m_wanted, &RunRecord::id) > 0 ? m_wanted : runs.first().id);
}

void SizingPage::open(qint64 run) {
    if (std::exchange(m_wanted, run) != run) {
        m_message->say({});
    }
    m_runChoice->setCurrentIndex(m_runChoice->findData(run));
    m_loading.run([path = m_storePath, run] { return Store(path).run(run); },
                  [this](RunRecord& stored) {
                      m_run = std::move(stored);
                      m_form->setRun(m_run);
                      recompute();
                  });
}

void SizingPage::recompute() {
    if (m_run.id == 0) {
        return refuse(tr("No runs yet. A sizing table comes from a run's healthy stages."));
    }
    try {
        m_sizing.run(
            [run = m_run, request = m_form->request(m_machines->machines())] { return sizeMachines(run, request); },
            [this](const Sizing& sizing) { present(sizing); });
    } catch (const InputError& error) {
        refuse(error.message());
    }
}

/// The old table goes too, so that it cannot be taken for the answer to the new question.
void SizingPage::refuse(const QString& message) {
    m_sizing.cancel();
    Sizing refused;
    refused.model.refusal = message;
    present(refused);
    m_chart->setContent({});
    setRole(m_conclusion, m_run.id == 0 ? Role::Conclusion : Role::Error);
}

void SizingPage::present(const Sizing& sizing) {

    m_conclusion->say(sizingConclusion(sizing), Role::Conclusion);
    m_model->say(describeModel(sizing));

    m_chart->setContent(costChart(sizing));
    m_table->setTable(sizingTable(sizing));
    showNotes(m_notes, sizing.caveats);
    m_export->setEnabled(!sizing.rows.isEmpty());
    explain({});
}

/// Without a cell, it explains the first machine's units.
void SizingPage::explain(const QModelIndex& cell) {
    const Table& table = m_table->table();
    const QList<Cell> row = table.rows.value(std::max(0, cell.row()));
    const qsizetype column = row.value(cell.column()).help.isEmpty()
                                 ? std::ranges::find(table.columns, "units", &Column::key) - table.columns.begin()
                                 : cell.column();
    m_working->say(row.isEmpty() ? Phrase() : under(table.columns[column].heading, row[column].help));
}

/// It takes the assumptions as they stand, which the table on screen may not have caught up with.
void SizingPage::exportTable() {
    m_export->setFocus();
    SizingRequest request;
    try {
        request = m_form->request(m_machines->machines());
    } catch (const InputError& error) {
        return refuse(error.message());
    }
    exportToFile(m_message, QStringLiteral("sizing-%1").arg(m_run.id), ExportFormat::Workbook,
                 [run = m_run, request](ExportFormat format) {
                     return exportRun(run, request, format,
                                      format == ExportFormat::Csv || format == ExportFormat::Json
                                          ? ExportContent::Sizing
                                          : ExportContent::Everything);
                 });
}

} // namespace kneepoint::ui
