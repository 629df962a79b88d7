#include "tests/support/simulated_run.h"

#include "core/analysis/search.h"
#include "core/experiment/thresholds.h"
#include "core/metrics/stage_totals.h"
#include "tests/support/runs.h"

namespace kneepoint::test {

SimulatedServer queueOf(double capacity, double baseMs) {
    return [=, lane = Lane()](double now, int) mutable {
        return SimulatedReply{lane.serve(now, capacity) + baseMs / 1000};
    };
}

SimulatedServer poolOf(std::size_t size, double serviceMs, int refusal) {
    return [=, freeAt = std::vector<double>(size)](double now, int) mutable {
        double& earliest = *std::ranges::min_element(freeAt);
        if (refusal != 0 && earliest > now) {
            return SimulatedReply{now + 0.0002, refusal};
        }
        return SimulatedReply{earliest = std::max(earliest, now) + serviceMs / 1000};
    };
}

SimulatedRun::SimulatedRun(LevelUnit unit, StageTiming timing, SimulatedServer server, const QJsonObject& limits)
    : m_run(emptyRun(unit)), m_timing(timing), m_server(std::move(server)) {
    m_run.outline.thresholds = limitsFromJson(limits);
}

void SimulatedRun::addStage(int level) {
    const double end = toSeconds(m_timing.end());
    QList<Frame> frames(static_cast<qsizetype>(end));
    double lastReply = end;
    const auto send = [&](double due, int connection) {
        const SimulatedReply reply = m_server(m_now + due, connection);
        const double at = reply.at - m_now;
        frames.resize(std::max(frames.size(), static_cast<qsizetype>(at) + 1));
        Frame& frame = frames[static_cast<qsizetype>(at)];
        Tally& tally = due < toSeconds(m_timing.warmup) ? frame.warmup : frame.measured;
        tally.add(counter::requests, 1);
        const bool succeeded = reply.status == 200;
        tally.add(counter::succeeded, succeeded ? 1 : 0);
        tally.add({SeriesLabel::Status, QString::number(reply.status)}, 1);
        tally.add(counter::bytesReceived, reply.bytes);
        tally.histograms[succeeded ? histogram::latency : histogram::failedLatency].record(fromSeconds(at - due));
        lastReply = std::max(lastReply, at);
        return at;
    };
    const bool byRate = m_run.outline.workloads.first().levelUnit == LevelUnit::Rate;
    for (int request = 0; byRate && request < level * end; ++request) {
        send(static_cast<double>(request) / level, 0);
    }
    for (int connection = 0; !byRate && connection < level; ++connection) {
        for (double due = 0; due < end;) {
            due = send(due, connection);
        }
    }

    StageTotals totals({.index = static_cast<int>(m_run.stages.size()),
                        .level = level,
                        .timing = m_timing,
                        .workloadLevels = {{"load", level}}});
    for (int second = 0; Frame & frame : frames) {
        std::tie(frame.sequence, frame.phase, frame.end, frame.span) =
            std::tuple(second, m_timing.phaseAt(second * 1s), (second + 1) * 1s, 1s);
        totals.add(WorkerFrame{totals.header().index, "load", 0, frame});
        ++second;
    }
    m_run.stages << totals.result(true);
    m_now += lastReply;
}

RunRecord SimulatedRun::levels(const QList<int>& levels) {
    for (const int level : levels) {
        addStage(level);
    }
    return m_run;
}

RunRecord SimulatedRun::search(const SearchSpec& spec) {
    m_run.outline.search = spec;
    while (const auto level = nextSearchStep(spec, curvesOf(m_run).value(0), 2).level) {
        addStage(*level);
    }
    return m_run;
}

} // namespace kneepoint::test
