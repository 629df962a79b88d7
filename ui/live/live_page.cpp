#include "ui/live/live_page.h"

#include "core/analysis/findings.h"
#include "core/exchange/evidence_folder.h"
#include "core/exchange/run_tables.h"
#include "core/run/runner.h"
#include "core/store/store.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_grid.h"
#include "ui/live/evidence_view.h"
#include "ui/live/live_charts.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/table_view.h"

#include <QPlainTextEdit>
#include <QProgressBar>
#include <QTabWidget>

#include <cmath>

namespace kneepoint::ui {

LivePage::LivePage(QString storePath)
    : m_storePath(std::move(storePath)),
      m_charts{new Chart("liveCpu"), new Chart("liveFailures"), new Chart("liveLatency"), new Chart("liveThroughput")},
      m_details(new ChartGrid("details", {m_charts.begin(), m_charts.end()})), m_tabs(new QTabWidget),
      m_title(new Label({}, Role::Muted, "liveTitle")), m_conclusion(new Label({}, Role::Conclusion, "liveConclusion")),
      m_message(new Label({}, Role::Warning, "liveMessage")), m_progress(new QProgressBar),
      m_stages(new TableView("stages", tr("Each stage appears here when it ends."))), m_steps(new TableView("steps")),
      m_evidence(new EvidenceView), m_notes(notesView("liveNotes", tr("Nothing to note."))),
      m_stop(button(tr("Stop"), "stop", Role::Stop)), m_rerun(button(tr("Rerun untrusted levels"), "rerun")),
      m_compare(button(tr("Compare"), "compareRun")), m_size(button(tr("Size hardware"), "sizeRun", Role::Primary)),
      m_loading([this](const QString& message) { showError(message); }),
      m_analysing([this](const QString& message) { showError(message); }) {
    auto* charts = new Card;
    charts->body()->setSpacing(2);
    for (Chart* chart : m_charts) {
        charts->body()->addWidget(chart, chart == m_charts.front() || chart == m_charts.back() ? 5 : 4);
    }
    Chart::link({m_charts.begin(), m_charts.end()});
    m_tabs->addTab(m_stages, tr("Stages"));
    m_tabs->setTabVisible(m_tabs->addTab(m_steps, tr("Steps")), false);
    m_tabs->setTabVisible(m_tabs->addTab(m_evidence, tr("Evidence")), false);
    m_tabs->addTab(m_details, tr("More charts"));
    addNotesTab(m_tabs, m_notes);
    m_progress->setTextVisible(false);

    QVBoxLayout* layout = pageLayout(this);
    layout->addLayout(makeHeader());
    layout->addWidget(m_progress);
    layout->addWidget(m_message);
    layout->addWidget(split(Qt::Vertical, {{charts, 9}, {new Card({}, m_tabs), 5}}), 1);

    // A burst of frames costs one repaint.
    m_redraw.setSingleShot(true);
    m_redraw.setInterval(40ms);
    connect(&m_redraw, &QTimer::timeout, this, &LivePage::redraw);
    connect(m_tabs, &QTabWidget::currentChanged, this, &LivePage::redrawSoon);
    connect(m_evidence, &EvidenceView::exportRequested, this, &LivePage::exportEvidence);
    m_poll.setSingleShot(true);
    m_poll.setInterval(2s);
    connect(&m_poll, &QTimer::timeout, this, [this] { open(m_run.id); });
    m_run.status = RunStatus::Finished;
    m_conclusion->say(tr("No run yet. Start one on the Start or Design page."));
    updateHeader();
}

QLayout* LivePage::makeHeader() {
    m_stop->setShortcut(Qt::Key_Escape);
    m_stop->setToolTip(tr("Ends the run and keeps what was measured (Esc)."));
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_stop->setText(tr("Stopping…"));
        emit stopRequested();
    });
    connect(m_rerun, &QPushButton::clicked, this, [this] { emit rerunRequested(m_run); });
    connect(m_compare, &QPushButton::clicked, this, [this] { emit compareRequested(m_run.id); });
    connect(m_size, &QPushButton::clicked, this, [this] { emit sizingRequested(m_run.id); });
    return pageHeader({m_conclusion, m_title}, {m_rerun, m_compare, m_size, m_stop});
}

void LivePage::follow(const Runner* runner) {
    m_loading.cancel();
    m_analysing.cancel();
    m_poll.stop();
    m_following = true;
    m_stop->setText(tr("Stop"));
    const auto feed = [this](const auto& item) {
        m_timeline.add(item);
        redrawSoon();
    };
    connect(runner, &Runner::joining, this, [this](const Joining& progress) {
        m_joining = progress;
        updateHeader();
    });
    connect(runner, &Runner::stageBegan, this, [this, feed](const StageHeader& stage) {
        m_joining.reset();
        feed(stage);
    });
    connect(runner, &Runner::frameRead, this, [feed](const WorkerFrame& frame) { feed(frame); });
    connect(runner, &Runner::readingTaken, this, [feed](const Reading& reading) { feed(reading); });
    connect(runner, &Runner::changed, this, [this](const RunRecord& run) {
        // A rerun goes on along the same time axis.
        if (run.id != m_run.id) {
            m_timeline = {};
        }
        setRun(run);
    });
    connect(runner, &Runner::finished, this, [this](const RunRecord& run) {
        m_following = false;
        m_joining.reset();
        if (run.id == 0) {
            m_timeline = {};
        }
        setRun(run);
    });
    m_conclusion->say(tr("Starting…"));
    m_message->say({});
    updateHeader();
}

void LivePage::open(qint64 run) {
    if (m_following) {
        return;
    }
    m_poll.stop();
    m_loading.run(
        [path = m_storePath, run] {
            Store store(path);
            return std::pair(store.run(run), store.timeline(run));
        },
        [this](std::pair<RunRecord, Timeline>& stored) {
            m_timeline = std::move(stored.second);
            setRun(stored.first);
            if (m_run.status == RunStatus::Running) {
                m_poll.start();
            }
        });
}

bool LivePage::isBlank() const {
    return m_run.id == 0 && m_message->isHidden() && !m_loading.isBusy();
}

void LivePage::showError(const QString& message) {
    m_message->say(message, Role::Error);
}

void LivePage::setRun(const RunRecord& run) {
    struct Analysed {
        QString conclusion;
        Table stages;
        Table steps;
        QList<EvidenceSection> evidence;
        QStringList notes;
        bool mayRerun;
    };
    m_run = run;
    m_mayRerun = false;
    m_message->say(run.message, run.status == RunStatus::Failed ? Role::Error : Role::Warning);
    m_analysing.run(
        [run] {
            const Findings findings = analyse(run);
            return Analysed{findings.conclusion,
                            stageTable(run, findings),
                            stepTable(run),
                            evidenceSections(run, findings),
                            findings.caveats + describeScalability(findings),
                            !stagesToRerun(run).isEmpty()};
        },
        [this](const Analysed& analysed) {
            const bool running = m_run.status == RunStatus::Running;
            m_conclusion->say(running && m_run.stages.isEmpty() ? tr("Measuring the first stage…")
                                                                : analysed.conclusion);
            m_stages->setTable(analysed.stages.rows.isEmpty() ? Table() : analysed.stages);
            m_steps->setTable(analysed.steps);
            m_tabs->setTabVisible(m_tabs->indexOf(m_steps), !analysed.steps.rows.isEmpty());
            m_evidence->setSections(analysed.evidence);
            m_tabs->setTabVisible(m_tabs->indexOf(m_evidence), !analysed.evidence.isEmpty());
            if (running) {
                m_stages->scrollToBottom();
            }
            showNotes(m_notes, analysed.notes);
            m_mayRerun = analysed.mayRerun;
            updateHeader();
        });
    updateHeader();
    redrawSoon();
}

void LivePage::exportEvidence() {
    const QString folder = chooseNewFile(this, tr("Name a new folder for the evidence"),
                                         QStringLiteral("run-%1-evidence").arg(m_run.id), {});
    if (!folder.isEmpty()) {
        runInBackground(
            this, [run = m_run, folder] { kneepoint::exportEvidence(run, folder); },
            [this, folder](const std::optional<QString>& failure) {
                m_message->say(failure.value_or(tr("Wrote %1").arg(folder)), failure ? Role::Error : Role::Note);
            });
    }
}

std::optional<double> LivePage::plannedEnd() const {
    const RunOutline& outline = m_run.outline;
    if (m_run.status != RunStatus::Running || outline.plannedStages == 0) {
        return std::nullopt;
    }
    const StageHeader current = m_timeline.stages().isEmpty() ? StageHeader() : m_timeline.stages().last();
    // Joining and draining come on top of the plan, and the stages so far show how much.
    const Nanos pace = std::max<Nanos>(outline.stageLength, current.start / std::max(1, current.index));
    return toSeconds(current.start + outline.stageLength + pace * (outline.plannedStages - current.index - 1));
}

void LivePage::updateHeader() {
    const bool running = m_run.status == RunStatus::Running;
    const bool over = !running && !m_following && !m_run.stages.isEmpty();
    m_stop->setVisible(m_following);
    m_rerun->setVisible(over && m_mayRerun);
    m_compare->setVisible(over);
    m_size->setVisible(over);
    m_progress->setVisible(running);

    QStringList facts{m_run.title(), describeStatus(m_run.status)};
    const auto end = plannedEnd();
    const auto stage = std::max<qsizetype>(1, m_timeline.stages().size());
    if (end) {
        facts << tr("stage %1 of %2").arg(stage).arg(m_run.outline.plannedStages)
              << tr("about %1 left")
                     .arg(formatDuration(
                         std::chrono::ceil<std::chrono::seconds>(Seconds(std::max(1.0, *end - m_timeline.end())))));
    } else {
        facts << (running ? tr("stage %1 of the search").arg(stage) : hostSummary(m_run));
    }
    if (m_joining) {
        facts << m_joining->describe();
    }
    m_title->say(m_run.id == 0 ? QString() : facts.join(QStringLiteral("  ·  ")));
    m_progress->setRange(0, end ? static_cast<int>(*end) : 0);
    m_progress->setValue(static_cast<int>(std::ceil(m_timeline.end())));
}

void LivePage::redrawSoon() {
    if (!m_redraw.isActive() && isVisible()) {
        m_redraw.start();
    }
}

void LivePage::redraw() {
    const double end = std::max({m_timeline.end() + 0.5, plannedEnd().value_or(0), 1.0});
    const QList<ChartContent> details = detailCharts(m_run, m_timeline, end);
    m_tabs->setTabVisible(m_tabs->indexOf(m_details), !details.isEmpty());
    m_details->setContents(m_details->isVisible() ? details : QList<ChartContent>());
    const auto contents = liveCharts(m_run, m_timeline, end);
    for (std::size_t index = 0; index < m_charts.size(); ++index) {
        m_charts[index]->setContent(contents[index]);
    }
    updateHeader();
}

void LivePage::showEvent(QShowEvent* /*event*/) {
    redraw();
}

} // namespace kneepoint::ui
