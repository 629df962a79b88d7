#include "ui/live/worker_view.h"

#include "core/metrics/reading.h"
#include "core/metrics/workload_totals.h"
#include "core/tables/run_tables.h"

namespace kneepoint::ui {

WorkerView::WorkerView() : TableView("workers", tr("Workers")) {
    m_redraw.setSingleShot(true);
    m_redraw.setInterval(100ms);
    connect(&m_redraw, &QTimer::timeout, this, &WorkerView::redraw);
}

void WorkerView::setStages(const QList<StageResult>& stages) {
    m_stages = stages;
    if (m_current && m_current->index < stages.size()) {
        m_current.reset();
    }
    m_redraw.start();
}

void WorkerView::add(const StageHeader& stage) {
    m_current = stage;
    m_latest.clear();
    m_redraw.start();
}

void WorkerView::add(const WorkerFrame& frame) {
    if (frame.frame.span >= shortestUsefulSpan && frame.frame.phase != Phase::Drain) {
        m_latest[{frame.workload, frame.worker}] = frame.frame;
        if (!m_redraw.isActive()) {
            m_redraw.start();
        }
    }
}

void WorkerView::endStage() {
    m_current.reset();
    m_redraw.start();
}

StageResult WorkerView::lastSecond() const {
    StageResult stage;
    stage.header = *m_current;
    for (const auto& [name, sites] : m_current->workerSites.asKeyValueRange()) {
        WorkloadResult& workload = stage.workloads[name];
        workload.level = m_current->workloadLevels[name];
        for (int worker = 0; worker < sites.size(); ++worker) {
            WorkloadTotals second(WorkloadTotals::Coverage::OneTick);
            second.add(worker, m_latest.value({name, worker}));
            workload.workers.append({sites[worker], second.figuresOf(worker)});
            workload.workers.last().figures.set(metric::requests, {});
        }
    }
    return stage;
}

void WorkerView::redraw() {
    // The newest stage comes first, as it is the one in which something went wrong.
    setTable(workerTable(m_current ? QList{lastSecond()} : QList<StageResult>(m_stages.crbegin(), m_stages.crend())));
    emit redrawn(!table().rows.isEmpty());
}

} // namespace kneepoint::ui
