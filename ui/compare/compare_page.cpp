#include "ui/compare/compare_page.h"

#include "core/exchange/comparison_tables.h"
#include "core/exchange/evidence_tables.h"
#include "core/exchange/import.h"
#include "core/exchange/run_tables.h"
#include "core/store/store.h"
#include "ui/charts/chart.h"
#include "ui/compare/load_charts.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/run_list.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace kneepoint::ui {

ComparePage::ComparePage(QString storePath)
    : m_storePath(std::move(storePath)), m_list(new RunList("compareRuns", RunList::Mode::Tick)),
      m_conclusion(new Label({}, Role::Conclusion, "compareConclusion")),
      m_message(new Label({}, Role::Error, "compareMessage")), m_turn(choiceBox("turn", tr("Workload"))),
      m_charts{new Chart("compareThroughput"), new Chart("compareLatency"), new Chart("compareFailures"),
               new Chart("compareCpu")},
      m_tabs(new QTabWidget),
      m_differences(new TableView(
          "differences", tr("Choose two or more runs that share a workload and a level. The first is the baseline."))),
      m_inputs(new TableView("inputs", tr("No setting and no property of the host differs."))),
      m_checks(new TableView("comparedChecks")), m_notes(notesView("compareNotes", tr("Nothing to note."))),
      m_loading([this](const QString& message) { m_message->say(message); }) {
    auto* runs = new Card(tr("Runs"), m_list);
    QPushButton* import = button(tr("Import results…"), "import");
    runs->body()->addWidget(import);
    runs->setFixedWidth(15 * fontMetrics().height());

    auto* charts = new Card;
    auto* grid = new QGridLayout;
    for (int index = 0; index < std::ssize(m_charts); ++index) {
        grid->addWidget(m_charts.at(static_cast<std::size_t>(index)), index / 2, index % 2);
    }
    Chart::link({m_charts.begin(), m_charts.end()});
    charts->body()->addLayout(grid, 1);
    charts->body()->addWidget(new Label(
        tr("Hollow points are not trusted. Whiskers are 95 % confidence intervals over repeats."), Role::Muted));
    m_tabs->addTab(m_differences, {});
    m_tabs->addTab(m_inputs, tr("Inputs that differ"));
    m_tabs->addTab(m_checks, tr("Checks"));
    addNotesTab(m_tabs, m_notes);

    QVBoxLayout* layout = pageLayout(this);
    layout->addLayout(pageHeader({m_conclusion}, {m_turn}));
    layout->addWidget(m_message);
    layout->addLayout(row({runs, split(Qt::Vertical, {{charts, 2}, {new Card({}, m_tabs), 1}})}), 1);

    connect(import, &QPushButton::clicked, this, &ComparePage::importTable);
    connect(m_list, &RunList::ticksChanged, this, &ComparePage::load);
    connect(m_turn, &QComboBox::activated, this, &ComparePage::drawCharts);
    present();
}

void ComparePage::setRuns(const QList<RunRecord>& runs) {
    const bool first = m_runs.isEmpty();
    m_runs = runs;
    m_list->setRuns(runs);
    if (first && !runs.isEmpty() && m_list->ticked().isEmpty()) {
        compareWithEarlier(runs.first().id);
    } else if (isVisible()) {
        load();
    }
}

void ComparePage::compareWithEarlier(qint64 run) {
    const auto own = std::ranges::find(m_runs, run, &RunRecord::id);
    const auto earlier =
        own == m_runs.end() ? own : std::ranges::find(own + 1, m_runs.end(), own->name, &RunRecord::name);
    m_list->setTicked(earlier == m_runs.end() ? QList{run} : QList{earlier->id, run});
}

void ComparePage::compare(const QList<qint64>& runs) {
    m_list->setTicked(runs);
}

void ComparePage::load() {
    m_loading.run(
        [path = m_storePath, ids = m_list->ticked()] {
            Store store(path);
            QList<RunRecord> runs;
            for (const qint64 id : ids) {
                runs << store.run(id);
            }
            return runs.isEmpty() ? Comparison() : compareRuns(runs);
        },
        [this](Comparison& comparison) {
            m_comparison = std::move(comparison);
            present();
        });
}

void ComparePage::present() {
    const bool alone = m_comparison.runs.size() == 1;
    const Findings first = m_comparison.findings.value(0);
    m_message->say({});
    if (m_comparison.runs.isEmpty()) {
        m_conclusion->say(m_runs.isEmpty() ? tr("No runs yet. Run an experiment, or import a table of stages.")
                                           : tr("Choose runs to compare."));
    } else {
        m_conclusion->say(alone ? first.conclusion : m_comparison.conclusion);
    }
    m_tabs->setTabText(0, alone ? tr("Stages") : tr("Differences"));
    m_tabs->setTabVisible(1, !alone);
    m_differences->setTable(alone ? stageTable(m_comparison.runs.first(), first) : differenceTable(m_comparison));
    m_inputs->setTable(inputTable(m_comparison));
    m_checks->setTable(checkComparisonTable(m_comparison.runs));
    m_tabs->setTabVisible(m_tabs->indexOf(m_checks), !m_checks->table().rows.isEmpty());
    showNotes(m_notes, alone ? first.caveats + describeScalability(first) : m_comparison.caveats);

    QStringList turns;
    for (const RunRecord& run : std::as_const(m_comparison.runs)) {
        turns += run.turns();
    }
    turns.removeDuplicates();
    setChoices(m_turn, turns);
    m_turn->setVisible(turns.size() > 1);
    drawCharts();
}

void ComparePage::drawCharts() {
    const auto contents = loadCharts(m_comparison, m_turn->currentText());
    for (std::size_t index = 0; index < m_charts.size(); ++index) {
        m_charts[index]->setContent(contents[index]);
    }
}

void ComparePage::importTable() {
    const QString file =
        chooseFile(this, tr("Import a table of stages, or output of lk"), tr("Results (*.csv *.tsv *.txt *.log)"));
    if (file.isEmpty()) {
        return;
    }
    inBackground(
        this,
        [file, path = m_storePath] {
            RunRecord run = importRun(file);
            Store(path).addRun(run);
            return run.id;
        },
        [this](qint64 run) {
            m_list->setTicked({run});
            emit imported();
        },
        [this](const QString& message) { m_message->say(message); });
}

} // namespace kneepoint::ui
