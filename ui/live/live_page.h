#pragma once

#include "core/experiment/run_record.h"
#include "core/metrics/timeline.h"
#include "ui/widgets/latest_task.h"

#include <QTimer>
#include <QWidget>

class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QTabWidget;

namespace kneepoint {
class Runner;
}

namespace kneepoint::ui {

class Chart;
class ChartGrid;
class EvidenceView;
class Label;
class TableView;

/// One run against time: the window's own as it happens, or any from the store.
class LivePage : public QWidget {
    Q_OBJECT
public:
    explicit LivePage(QString storePath);

    void follow(const Runner* runner);
    /// Does nothing while a runner is followed.
    void open(qint64 run);
    void showError(const QString& message);
    [[nodiscard]] qint64 runId() const { return m_run.id; }
    /// It shows neither a run nor the reason why one did not start.
    [[nodiscard]] bool isBlank() const;

signals:
    void stopRequested();
    void rerunRequested(const kneepoint::RunRecord& run);
    void compareRequested(qint64 run);
    void sizingRequested(qint64 run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    void setRun(const RunRecord& run);
    void exportEvidence();
    void updateHeader();
    void redrawSoon();
    void redraw();
    /// Where the time axis should end if all goes to plan, in seconds.
    [[nodiscard]] std::optional<double> plannedEnd() const;

    QString m_storePath;
    RunRecord m_run;
    Timeline m_timeline;
    std::optional<Joining> m_joining;
    bool m_following = false;
    bool m_mayRerun = false;
    std::array<Chart*, 4> m_charts;
    ChartGrid* m_details;
    QTabWidget* m_tabs;
    Label* m_title;
    Label* m_conclusion;
    Label* m_message;
    QProgressBar* m_progress;
    TableView* m_stages;
    TableView* m_steps;
    EvidenceView* m_evidence;
    QPlainTextEdit* m_notes;
    QPushButton* m_stop;
    QPushButton* m_rerun;
    QPushButton* m_compare;
    QPushButton* m_size;
    QTimer m_redraw;
    /// Rereads a run that another process is writing.
    QTimer m_poll;
    LatestTask m_loading;
    LatestTask m_analysing;
};

} // namespace kneepoint::ui
