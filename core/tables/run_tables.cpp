#include "core/tables/run_tables.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/metrics/reading.h"
#include "core/wording/figure_words.h"
#include "core/wording/stage_words.h"
#include "core/wording/trust_words.h"

namespace kneepoint {
namespace {

/// One workload of one stage.
struct StageRow {
    const StageResult& stage;
    const Assessment& assessment;
    const Curve& curve;
    QString workload;

    [[nodiscard]] const WorkloadResult& result() const { return *stage.workloads.find(workload); }
    [[nodiscard]] Cell figure(Metric metric) const {
        return curve.measure(metric, definitionOf(metric).isOfProbes() ? QString() : workload)(stage);
    }

    /// Returns the cell for people to read. It is empty if the metric is not shown for these families, and tracks read
    /// as "n of m".
    [[nodiscard]] Cell shown(Metric metric, Families families) const {
        Cell cell = definitionOf(metric).isShownFor(families) ? figure(metric) : Cell();
        if (const auto expected = result().figures[metric::tracksExpected];
            metric == metric::tracksReceived && cell.number && expected) {
            cell.text = Phrase(Text::tr("%1 of %2"), cell.text, expected);
        }
        return cell;
    }
};

Column columnOf(Metric metric) {
    const MetricDef& definition = definitionOf(metric);
    return {definition.heading(), {}, definition.help};
}

/// Returns the `usual` metrics and any other that a threshold judges, in the order of their definitions.
QList<Metric> tabledMetrics(const QList<Metric>& usual, const RunOutline& outline, bool ofSteps) {
    QList<Metric> metrics;
    for (const MetricDef& definition : allMetrics()) {
        const auto judges = [&](const Threshold& threshold) {
            return threshold.definition() == &definition && threshold.step.isEmpty() != ofSteps;
        };
        if (usual.contains(definition.metric) || std::ranges::any_of(outline.thresholds, judges)) {
            metrics << definition.metric;
        }
    }
    return metrics;
}

QStringList statusesIn(const RunRecord& run) {
    QMap<QString, qint64> all;
    for (const StageResult& stage : run.stages) {
        for (const WorkloadResult& workload : stage.workloads) {
            all.insert(workload.statuses);
        }
    }
    return all.keys();
}

/// Marks a figure that broke its threshold.
Cell judged(Cell cell, Metric metric, const Assessment& assessment, const QString& workload, const QString& step) {
    for (const ThresholdResult& result : assessment.thresholds) {
        const Threshold& threshold = result.threshold;
        if (result.isBroken() && threshold.definition() == &definitionOf(metric) && threshold.step == step &&
            (threshold.isOnProbes() || threshold.workload == workload)) {
            cell.tone = Cell::Tone::Bad;
            cell.help = describe(result, false);
        }
    }
    return cell;
}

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
    const QList<Metric> metrics = tabledMetrics(metricsWith(MetricRole::Tabled), run.outline, false);
    Table table{{{Text::tr("Workload")},
                 {Text::tr("Level")},
                 {Text::tr("Verdict"),
                  {},
                  Text::tr("“ok” met your thresholds and “degraded” did not. “observed” means that no threshold is "
                           "set. An “invalid” stage cannot be trusted, so the knee and the sizing leave it out.")}},
                {}};
    for (const Metric metric : metrics) {
        table.columns << columnOf(metric);
        if (metric == metric::tracksReceived) {
            table.columns.last().heading = Text::tr("Tracks");
        }
    }
    table.columns += {{Text::tr("Statuses"), {}, Text::tr("How many replies had each status.")}, {Text::tr("Notes")}};
    const bool statusesDiffer = statusesIn(run).size() > 1;
    table.rows = rowsOf(run, findings, [&](const StageRow& row) {
        QList<Cell> cells{run.outline.workloads.size() > 1 ? row.workload : QString(),
                          static_cast<double>(row.result().level), verdictCell(row.assessment)};
        for (const Metric metric : metrics) {
            cells << judged(row.shown(metric, run.outline.workload(row.workload).measures()), metric, row.assessment,
                            row.workload, {});
        }
        const bool firstOfStage = row.workload == row.stage.workloads.firstKey();
        return cells << (statusesDiffer ? describeStatuses(row.result().statuses) : QString())
                     << (firstOfStage ? join(reasonsFor(row.stage, row.assessment, run.outline), "; ") : Phrase());
    });
    table.dropEmptyColumns();
    return table;
}

Table thresholdTable(const Findings& findings) {
    Table table{{{Text::tr("Threshold")},
                 {Text::tr("Bounds")},
                 {Text::tr("Met up to level")},
                 {Text::tr("Value when met")},
                 {Text::tr("Missed from level")},
                 {Text::tr("Value when missed")}},
                {}};
    for (const CurveFindings& curve : findings.curves) {
        for (const ThresholdHistory& history : curve.thresholds) {
            const bool namesWorkload = findings.curves.size() > 1 || curve.curve.workloads.size() > 1;
            QList<Cell>& cells = table.rows.emplace_back(
                QList<Cell>{Cell(under(history.threshold.isOnProbes() ? curve.curve.turn : QString(),
                                       describeSubject(history.threshold, namesWorkload)),
                                 history.firstBroken ? Cell::Tone::Bad
                                 : history.lastMet   ? Cell::Tone::Good
                                                     : Cell::Tone::Doubtful),
                            describeBounds(history.threshold)});
            for (const auto& point : {history.lastMet, history.firstBroken}) {
                cells << (point ? Cell(static_cast<double>(point->first)) : Cell())
                      << (point ? Cell(point->second) : Cell());
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table stepTable(const RunRecord& run, const Findings& findings) {
    const QList<Metric> metrics =
        tabledMetrics(metricsWith(MetricRole::Tabled | MetricRole::OfSteps) << metric::maxLatency, run.outline, true);
    Table table{{{Text::tr("Level")}, {Text::tr("Workload")}, {Text::tr("Step")}}, {}};
    std::ranges::transform(metrics, std::back_inserter(table.columns), columnOf);
    table.columns[3].heading = Text::tr("Count");
    table.columns.append({Text::tr("Why it failed")});
    for (qsizetype index = 0; index < run.stages.size(); ++index) {
        for (const auto& [name, workload] : run.stages[index].workloads.asKeyValueRange()) {
            const auto add = [&, &name = name, &workload = workload](const QString& label, const StepResult& step) {
                QList<Cell>& cells = table.rows.emplace_back(QList<Cell>{
                    static_cast<double>(workload.level), run.outline.workloads.size() > 1 ? name : QString(), label});
                for (const Metric metric : metrics) {
                    cells << judged(step.figures[metric], metric, findings.assessments[index], name, step.name);
                }
                cells << Cell(step.failure, Cell::Tone::Bad);
            };
            for (const StepResult& step : workload.steps) {
                add(step.name, step);
            }
            for (const StepResult& journey : workload.journeys) {
                add(Text::tr("journey %1").arg(journey.name), journey);
            }
            for (const StepResult& address : workload.addresses.size() > 1 ? workload.addresses : QList<StepResult>()) {
                add(Text::tr("address %1").arg(address.name), address);
            }
            if (const Figures& all = workload.figures;
                all[metric::failedJourneyPercent] && workload.journeys.isEmpty()) {
                StepResult whole{.name = Text::tr("whole journey")};
                whole.figures.set(metric::requests,
                                  all[metric::journeysCompleted].value_or(0) + all[metric::journeysFailed].value_or(0));
                for (const auto& [shown, source] : {std::pair{metric::failedPercent, metric::failedJourneyPercent},
                                                    {metric::p50, metric::journeyP50},
                                                    {metric::p95, metric::journeyP95}}) {
                    whole.figures.set(shown, all[source]);
                }
                add(whole.name, whole);
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table networkTable(const RunRecord& run) {
    QList<Metric> metrics = metricsWith(MetricRole::OfNetworks);
    metrics.move(metrics.indexOf(metric::participants), 0);
    Table table{{{Text::tr("Level")}, {Text::tr("Workload")}, {Text::tr("Client network")}}, {}};
    std::ranges::transform(metrics, std::back_inserter(table.columns), columnOf);
    for (const StageResult& stage : run.stages) {
        for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
            for (const StepResult& network : workload.networks) {
                QList<Cell>& cells = table.rows.emplace_back(
                    QList<Cell>{static_cast<double>(workload.level),
                                run.outline.workloads.size() > 1 ? name : QString(), network.name});
                for (const Metric metric : std::as_const(metrics)) {
                    cells << network.figures[metric];
                }
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table workerTable(const QList<StageResult>& stages) {
    Table table{{{Text::tr("Level")}, {Text::tr("Workload")}, {Text::tr("Worker")}, {Text::tr("On")}}, {}};
    const QMap<Metric, QString> shortLabels{{metric::workerCpu, Text::tr("CPU")},
                                            {metric::workerBusy, Text::tr("Busy")},
                                            {metric::workerLagP99, Text::tr("Lag p99")},
                                            {metric::workerMemory, Text::tr("Memory")}};
    for (const Metric metric : metricsWith(MetricRole::OfWorkers)) {
        MetricDef definition = definitionOf(metric);
        definition.label = shortLabels.value(metric, definition.label);
        table.columns.append({definition.heading(), {}, definition.help});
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
                for (const Metric metric : metricsWith(MetricRole::OfWorkers)) {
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
    for (const MetricDef& definition : allMetrics()) {
        table.columns.append({definition.heading(), definition.metric.name()});
    }
    const QStringList statuses = statusesIn(run);
    for (const QString& code : statuses) {
        table.columns.append({Text::tr("Status %1").arg(code), statusColumn(code)});
    }
    for (const QString key : {"host_cores", "host", "profile_part", "added_by", "level_unit"}) {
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
        for (const MetricDef& definition : allMetrics()) {
            cells << row.figure(definition.metric);
        }
        for (const QString& code : statuses) {
            const QMap<QString, qint64>& counts = row.result().statuses;
            cells << (counts.isEmpty() ? Cell() : Cell(static_cast<double>(counts.value(code))));
        }
        const bool isAftermath =
            std::ranges::count(row.curve.aftermath, row.stage.header.index, &AssessedStage::position) > 0;
        return cells << numberIn(run.host["cores"]) << hostSummary(run)
                     << QString(isAftermath                  ? "aftermath"
                                : row.stage.header.isSlice() ? "slice"
                                                             : "")
                     << QString(row.stage.header.refines ? "refine" : "")
                     << levelUnitName(run.outline.workload(row.workload).levelUnit);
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

} // namespace kneepoint
