#include "core/tables/run_tables.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/metrics/reading.h"
#include "core/tables/metric_help.h"

namespace kneepoint {
namespace {

/// One workload of one stage.
struct StageRow {
    const StageResult& stage;
    const Assessment& assessment;
    const Curve& curve;
    QString workload;

    [[nodiscard]] Cell figure(Metric metric) const {
        if (metric == Metric::OtherCpu || metric == Metric::StealCpu) {
            return stage.probes.value(hostProbe)[metric];
        }
        return curve.measure(metric, infoOf(metric).scope == MetricScope::Workload ? workload : QString())(stage);
    }

    /// Media's load reads better as tracks of those expected and as a bitrate than as packets a second.
    [[nodiscard]] Cell shown(Metric metric) const {
        const bool media = curve.workUnit == WorkUnit::Tracks;
        const bool leftOut = media ? metric == Metric::Throughput
                                   : metric == Metric::MbitPerSecond ||
                                         (metric == Metric::JoinP95 && curve.workUnit == WorkUnit::Requests);
        Cell cell = leftOut ? Cell() : figure(metric);
        if (const Cell expected = figure(Metric::TracksExpected);
            metric == Metric::TracksReceived && cell.number && expected.number) {
            cell.text = Text::tr("%1 of %2").arg(cell.text, expected.text);
        }
        return cell;
    }
};

template <typename Build>
QList<QList<Cell>> rowsOf(const RunRecord& run, const Findings& findings, Build build) {
    QList<QList<Cell>> rows;
    for (qsizetype index = 0; index < run.stages.size(); ++index) {
        const StageResult& stage = run.stages[index];
        const Curve& curve = std::ranges::find(findings.curves, stage.header.turn, [](const CurveFindings& each) {
                                 return each.curve.turn;
                             })->curve;
        for (const QString& workload : stage.workloads.keys()) {
            rows << build(StageRow{stage, findings.assessments[index], curve, workload});
        }
    }
    return rows;
}

Cell verdictCell(const Assessment& assessment) {
    QStringList flags;
    for (const Flag flag : assessment.flags()) {
        flags << describeFlag(flag);
    }
    const QString verdict = describeVerdict(assessment.verdict);
    constexpr std::array tones{Cell::Tone::Good, Cell::Tone::Bad, Cell::Tone::Doubtful, Cell::Tone::Plain};
    return {flags.isEmpty() ? verdict : Text::tr("%1 (%2)").arg(verdict, flags.join(", ")),
            tones.at(static_cast<std::size_t>(assessment.verdict))};
}

} // namespace

QStringList tagsOf(const RunRecord& run) {
    return (run.pinned ? QStringList{Text::tr("baseline")} : QStringList()) + run.annotations.tags;
}

QStringList describeAnnotations(const Annotations& annotations) {
    QStringList lines = annotations.note.split('\n', Qt::SkipEmptyParts);
    for (const Annotations::Mark& mark : annotations.marks) {
        lines << Text::tr("%1: %2").arg(formatDuration(std::chrono::round<std::chrono::seconds>(mark.at)), mark.text);
    }
    return lines;
}

Table runListTable(const QList<RunRecord>& runs) {
    Table table{{{Text::tr("Id")},
                 {Text::tr("Label")},
                 {Text::tr("Experiment")},
                 {Text::tr("Status")},
                 {Text::tr("Started")},
                 {Text::tr("Tags")}},
                {}};
    for (const RunRecord& run : runs) {
        table.rows.append({static_cast<double>(run.id), run.label, run.name,
                           Cell(describeStatus(run.status),
                                run.status == RunStatus::Finished ? Cell::Tone::Plain : Cell::Tone::Doubtful),
                           run.startedAt.toLocalTime().toString("yyyy-MM-dd HH:mm"), tagsOf(run).join(", ")});
    }
    table.dropEmptyColumns();
    return table;
}

Table stageTable(const RunRecord& run, const Findings& findings) {
    using enum Metric;
    constexpr std::array metrics{Connected,
                                 Requests,
                                 JourneysCompleted,
                                 Throughput,
                                 P50,
                                 P95,
                                 P99,
                                 LatencyUncertainty,
                                 FailedPercent,
                                 LossPercent,
                                 LossAfterRepairPercent,
                                 DiscardPercent,
                                 Jitter,
                                 TracksReceived,
                                 Freezes,
                                 JoinP95,
                                 MbitPerSecond,
                                 CpuMean,
                                 MemoryMax,
                                 Drops,
                                 ConnectP95};
    Table table{{{Text::tr("Workload")},
                 {Text::tr("Level")},
                 {Text::tr("Verdict"),
                  {},
                  Text::tr("ok and degraded are by your limits; observed means that there are none. An invalid stage "
                           "is left out of the knee and the models.")}},
                {}};
    for (const Metric metric : metrics) {
        table.columns.append(
            {metric == TracksReceived ? Text::tr("Tracks") : infoOf(metric).heading(), {}, helpOn(metric)});
    }
    table.columns.append({Text::tr("Notes")});
    table.rows = rowsOf(run, findings, [&](const StageRow& row) {
        QList<Cell> cells{run.outline.workloads.size() > 1 ? row.workload : QString(),
                          static_cast<double>(row.stage.workloads[row.workload].level), verdictCell(row.assessment)};
        for (const Metric metric : metrics) {
            cells << row.shown(metric);
        }
        const bool firstOfStage = row.workload == row.stage.workloads.firstKey();
        return cells << (firstOfStage ? row.assessment.reasons().join("; ") : QString());
    });
    table.dropEmptyColumns();
    return table;
}

Table stepTable(const RunRecord& run) {
    using enum Metric;
    constexpr std::array metrics{FailedPercent, P50, P95, P99, MaxLatency};
    Table table{{{Text::tr("Level")}, {Text::tr("Workload")}, {Text::tr("Step")}, {Text::tr("Count")}}, {}};
    for (const Metric metric : metrics) {
        table.columns.append({infoOf(metric).heading(), {}, helpOn(metric)});
    }
    table.columns.append({Text::tr("Why it failed")});
    for (const StageResult& stage : run.stages) {
        for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
            const auto add = [&, &name = name, &workload = workload](const QString& label, const Figures& figures,
                                                                     const QString& failure) {
                QList<Cell>& cells = table.rows.emplace_back(
                    QList<Cell>{static_cast<double>(workload.level),
                                run.outline.workloads.size() > 1 ? name : QString(), label, figures[Requests]});
                for (const Metric metric : metrics) {
                    cells << figures[metric];
                }
                cells << Cell(failure, Cell::Tone::Bad);
            };
            for (const Part& step : workload.steps) {
                add(step.name, step.figures, step.failure);
            }
            for (const Part& journey : workload.journeys) {
                add(Text::tr("journey %1").arg(journey.name), journey.figures, journey.failure);
            }
            if (const Figures& all = workload.figures; all[FailedJourneyPercent] && workload.journeys.isEmpty()) {
                Figures whole;
                whole.set(Requests, *all[JourneysCompleted] + all[JourneysFailed].value_or(0));
                for (const auto& [shown, source] :
                     {std::pair{FailedPercent, FailedJourneyPercent}, {P50, JourneyP50}, {P95, JourneyP95}}) {
                    whole.set(shown, all[source]);
                }
                add(Text::tr("whole journey"), whole, {});
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table workerTable(const QList<StageResult>& stages) {
    Table table{{{Text::tr("Level")}, {Text::tr("Workload")}, {Text::tr("Worker")}, {Text::tr("On")}}, {}};
    const QMap<Metric, QString> shortLabels{{Metric::WorkerCpu, Text::tr("CPU")},
                                            {Metric::WorkerBusy, Text::tr("Busy")},
                                            {Metric::WorkerLagP99, Text::tr("Lag p99")},
                                            {Metric::WorkerMemory, Text::tr("Memory")}};
    for (const Metric metric : workerMetrics()) {
        MetricInfo info = infoOf(metric);
        info.label = shortLabels.value(metric, info.label);
        table.columns.append({info.heading(), {}, helpOn(metric)});
    }
    table.columns.append({Text::tr("Why it was lost")});
    for (const StageResult& stage : stages) {
        for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
            for (qsizetype index = 0; index < workload.workers.size(); ++index) {
                const WorkerResult& worker = workload.workers[index];
                if (workload.workers.size() == 1 && worker.site == Site().text()) {
                    continue;
                }
                QList<Cell>& cells = table.rows.emplace_back(
                    QList<Cell>{static_cast<double>(workload.level),
                                stage.workloads.size() > 1 || !stage.header.turn.isEmpty() ? name : QString(),
                                static_cast<double>(index + 1),
                                Cell(worker.site, worker.failure.isEmpty() ? Cell::Tone::Plain : Cell::Tone::Bad)});
                for (const Metric metric : workerMetrics()) {
                    cells << worker.figures[metric];
                }
                cells << Cell(worker.failure, Cell::Tone::Bad);
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table fullStageTable(const RunRecord& run, const Findings& findings) {
    Table table;
    for (const QString key : {"stage", "level", "workload", "workload_level", "verdict", "flags"}) {
        table.columns.append({key, key});
    }
    for (const MetricInfo& info : allMetrics()) {
        table.columns.append({info.heading(), info.column});
    }
    for (const QString key : {"host_cores", "host"}) {
        table.columns.append({key, key});
    }
    table.rows = rowsOf(run, findings, [&](const StageRow& row) {
        QStringList flags;
        for (const Flag flag : row.assessment.flags()) {
            flags << flagName(flag);
        }
        QList<Cell> cells{row.stage.header.index + 1.0,
                          static_cast<double>(row.stage.header.level),
                          row.workload,
                          static_cast<double>(row.stage.workloads[row.workload].level),
                          verdictName(row.assessment.verdict),
                          flags.join(' ')};
        for (const MetricInfo& info : allMetrics()) {
            cells << row.figure(info.metric);
        }
        return cells << numberIn(run.host["cores"]) << hostSummary(run);
    });
    table.dropEmptyColumns();
    return table;
}

QString hostSummary(const RunRecord& run) {
    const QJsonObject& host = run.host;
    if (!host.contains("name")) {
        return Text::tr("unknown (imported)");
    }
    if (!host.contains("cpu")) {
        return host["name"].toString();
    }
    return Text::tr("%1: %2, %n core(s), %3 GiB, Linux %4", nullptr, host["cores"].toInt())
        .arg(host["name"].toString(), host["cpu"].toString(), formatNumber(host["memory_mib"].toDouble() / 1024),
             host["kernel"].toString());
}

QStringList describeScalability(const Findings& findings) {
    const auto estimate = [](const Usl::Estimate& value) {
        return value.standardError
                   ? Text::tr("%1 ± %2").arg(formatNumber(value.value), formatNumber(value.standardError))
                   : formatNumber(value.value);
    };
    QStringList sentences;
    for (const CurveFindings& curve : findings.curves) {
        const auto& usl = curve.usl.value;
        if (!usl) {
            continue;
        }
        QString peak = Text::tr("It predicts no peak.");
        if (const auto level = usl->peakLevel()) {
            peak = (*level > usl->highestLevel
                        ? Text::tr("It predicts a peak of %1 a second at level %2, beyond what was measured.")
                        : Text::tr("It predicts a peak of %1 a second at level %2."))
                       .arg(formatNumber(usl->throughputAt(*level)), formatNumber(*level));
        }
        sentences << (curve.curve.turn.isEmpty() ? QString() : QString(curve.curve.turn + ": ")) +
                         Text::tr("Scalability law over levels %1 to %2: α %3, β %4, γ %5 (R² %6). %7")
                             .arg(formatNumber(usl->lowestLevel), formatNumber(usl->highestLevel), estimate(usl->alpha),
                                  estimate(usl->beta), estimate(usl->gamma), formatNumber(usl->rSquared), peak);
    }
    return sentences;
}

} // namespace kneepoint
