#include "core/import/stage_import.h"

#include "core/analysis/figure_rows.h"
#include "core/analysis/verdict.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/suggest.h"
#include "core/import/formats.h"
#include "core/import/stage_sheet.h"
#include "core/metrics/reading.h"
#include <QRegularExpression>
#include <QSet>
#include <cmath>

namespace kneepoint {
namespace {

constexpr auto targetProbe = "target";

double successShareOf(const WorkloadResult& workload) {
    return 1 - failedPercentOf(workload.figures).value_or(0) / 100;
}

class Importer {
public:
    explicit Importer(StageSheet sheet) : m_sheet(std::move(sheet)) {
        m_run.outline.unreadColumns = m_sheet.headingsThatMayMatter();
        for (const QString& heading : m_sheet.ignoredHeadings()) {
            m_run.warnings << Text::tr("The column `%1` was ignored.").arg(heading);
        }
    }

    RunRecord run() {
        QString previousStage;
        QSet<std::pair<QString, int>> seen;
        for (const CsvRecord& record : m_sheet.rows()) {
            const QString stage = m_sheet.cell(record, "stage");
            const QString workload = workloadOf(record);
            const int level = levelOf(record);
            if (!m_sheet.allowsRepeats() && !m_sheet.ignoredHeadings().isEmpty() && seen.contains({workload, level})) {
                StageSheet::reject(
                    record, Text::tr("only a column that is ignored tells this row from one above it; give each a "
                                     "workload's name of its own"));
            }
            seen.insert({workload, level});
            if (stage.isEmpty() || stage != std::exchange(previousStage, stage) ||
                m_run.stages.last().header.level != level || m_run.stages.last().workloads.contains(workload)) {
                StageResult& added = m_run.stages.emplace_back();
                added.header = {.index = static_cast<int>(m_run.stages.size() - 1), .level = level};
                added.complete = true;
            }
            readRow(record, workload, m_run.stages.last());
        }
        assignTurns();
        takeFailuresOutOfThroughput();
        return m_run;
    }

private:
    [[nodiscard]] int levelOf(const CsvRecord& record, const QString& key = "level") const {
        const double level = m_sheet.number(record, key, "level").value_or(0);
        if (level < 1 || level > highestLevel || level != std::floor(level)) {
            StageSheet::reject(record, Text::tr("`%1` must be a whole number from 1 to %2, not `%3`")
                                           .arg(key, QString::number(highestLevel), m_sheet.cell(record, key)));
        }
        return static_cast<int>(level);
    }

    QString workloadOf(const CsvRecord& record) {
        QList<WorkloadOutline>& workloads = m_run.outline.workloads;
        QString name = m_sheet.cell(record, "workload").simplified().left(200);
        // A spreadsheet's merged cells name a workload only on its first row.
        if (name.isEmpty()) {
            name = m_lastWorkload;
        }
        const auto known = std::ranges::find_if(
            workloads, [&](const WorkloadOutline& each) { return each.name.compare(name, Qt::CaseInsensitive) == 0; });
        m_lastWorkload = known == workloads.end()
                             ? workloads
                                   .emplace_back(WorkloadOutline{
                                       .name = name,
                                       .levelUnit = levelUnitName.parse(m_sheet.cell(record, "level_unit").toLower())
                                                        .value_or(m_sheet.levelUnit())})
                                   .name
                             : known->name;
        if (workloads.size() > mostTables) {
            StageSheet::reject(record, Text::tr("a table takes at most %1 workloads").arg(mostTables));
        }
        return m_lastWorkload;
    }

    void readRow(const CsvRecord& record, const QString& name, StageResult& stage) {
        WorkloadResult& workload = stage.workloads[name];
        workload.level =
            m_sheet.cell(record, "workload_level").isEmpty() ? stage.header.level : levelOf(record, "workload_level");
        if (workload.level != stage.header.level) {
            std::ranges::find(m_run.outline.workloads, name, &WorkloadOutline::name)->fixedLevel = true;
        }
        stage.header.workloadLevels[name] = workload.level;
        readJudgement(record, stage);
        stage.header.refines = m_sheet.cell(record, "added_by").toLower() == u"refine";
        if (const QString part = m_sheet.cell(record, "profile_part").toLower(); part == u"aftermath") {
            stage.header.part = {.followsHigher = true, .entry = stage.header.index};
        } else if (part == u"slice") {
            stage.header.part = {.slope = {1.0 * stage.header.level, 1.0 * stage.header.level, 1s}};
        }
        for (const QString& key : m_sheet.keys()) {
            if (const auto code = statusOfColumn(key); code && m_sheet.number(record, key) > 0) {
                workload.statuses[*code] = std::llround(std::min(*m_sheet.number(record, key), 1e18));
            }
            const MetricDef* definition = findMetric(key);
            if (definition == nullptr) {
                continue;
            }
            const auto value = m_sheet.number(record, key, unitSymbol(definition->unit));
            if (!definition->isOfProbes()) {
                workload.figures.set(definition->metric, value);
            } else if (definition->has(MetricRole::OfHost)) {
                stage.probes[hostProbe].set(definition->metric, value);
            } else {
                stage.probes[targetProbe].set(definition->metric, value);
                m_run.outline.probes = QStringList{targetProbe};
            }
        }
        if (!m_sheet.keys().contains("units") && m_sheet.keys().contains("throughput")) {
            workload.figures.set(metric::units, workload.figures[metric::throughput]);
            std::ranges::find(m_run.outline.workloads, name, &WorkloadOutline::name)->workUnit = WorkUnit::Requests;
        }
        readHostCores(record, stage);
        warnOfDisorder(record, workload.figures);
    }

    /// Latencies that are out of order only get a warning, because the figures are the user's own.
    void warnOfDisorder(const CsvRecord& record, const Figures& figures) {
        constexpr double rounding = 0.02;
        Figures ordered = figures;
        keepLatenciesInOrder(ordered);
        const auto moved = [&](Metric metric) {
            return figures[metric] && std::abs(*ordered[metric] - *figures[metric]) > rounding * *figures[metric];
        };
        if (std::ranges::any_of(metricsWith(MetricRole::Latency), moved) && !std::exchange(m_warnedOfDisorder, true)) {
            m_run.warnings << Text::tr("The latencies in line %1 are out of order. Check their headings and units.")
                                  .arg(record.line);
        }
    }

    void readJudgement(const CsvRecord& record, StageResult& stage) const {
        static const QRegularExpression separators(R"([\s,;]+)");
        const QStringList known(flagName.names.begin(), flagName.names.end());
        bool voided = false;
        for (const QString& name :
             m_sheet.cell(record, "flags").toLower().replace('-', '_').split(separators, Qt::SkipEmptyParts)) {
            if (!known.contains(name)) {
                StageSheet::reject(record, Text::tr("unknown flag `%1`; %2").arg(name, suggest(name, known)));
            }
            voided = voided || voidsStage(*flagName.parse(name));
            stage.statedFlags << name;
        }
        stage.statedFlags.removeDuplicates();
        const auto verdict = verdictName.parse(m_sheet.cell(record, "verdict").toLower());
        if (!verdict && !m_sheet.cell(record, "verdict").isEmpty()) {
            StageSheet::reject(record, Text::tr("`verdict` must be ok, degraded, invalid or observed"));
        }
        stage.complete = stage.complete && (verdict != Verdict::Invalid || voided);
        stage.statedOk = verdict == Verdict::Ok;
        if (verdict == Verdict::Degraded) {
            stage.breach = Text::tr("the imported table marks it degraded");
        }
    }

    void readHostCores(const CsvRecord& record, const StageResult& stage) {
        if (const auto cores = m_sheet.number(record, "host_cores")) {
            if (m_run.host.value("cores").toDouble(*cores) != *cores) {
                StageSheet::reject(
                    record,
                    Text::tr("`host_cores` differs from the rows above; import each machine's stages on their own"));
            }
            m_run.host["cores"] = *cores;
        }
        if (stage.probes.value(hostProbe)[metric::otherCpu] > 0 && !m_sheet.keys().contains("host_cores")) {
            StageSheet::reject(record, Text::tr("`other_cpu_cores` cannot be judged without a `host_cores` column"));
        }
    }

    /// Most tools' requests a second include the failed ones. A table of rates proves that where its successes and its
    /// failures would come to more than was offered.
    void takeFailuresOutOfThroughput() {
        constexpr double rounding = 0.05;
        bool includesFailures = false;
        bool keepsToTheLevel = std::ranges::all_of(m_run.outline.workloads, [](const WorkloadOutline& workload) {
            return workload.levelUnit == LevelUnit::Rate;
        });
        for (const StageResult& stage : std::as_const(m_run.stages)) {
            for (const WorkloadResult& workload : stage.workloads) {
                const auto throughput = workload.figures[metric::throughput];
                keepsToTheLevel = keepsToTheLevel && throughput <= (1 + rounding) * workload.level + 1;
                includesFailures =
                    includesFailures || throughput > workload.level * (successShareOf(workload) + rounding) + 1;
            }
        }
        if (!includesFailures || !keepsToTheLevel) {
            return;
        }
        m_run.warnings << Text::tr("The table's throughput includes failed requests, so they were taken out of it.");
        for (StageResult& stage : m_run.stages) {
            for (WorkloadResult& workload : stage.workloads) {
                if (const auto throughput = workload.figures[metric::throughput]) {
                    workload.figures.set(metric::throughput, *throughput * successShareOf(workload));
                }
                if (!m_sheet.keys().contains("units")) {
                    workload.figures.set(metric::units, workload.figures[metric::throughput]);
                }
            }
        }
    }

    void assignTurns() {
        QMap<std::pair<QString, int>, int> repeats;
        for (StageResult& stage : m_run.stages) {
            if (stage.workloads.size() < m_run.outline.workloads.size()) {
                QStringList names = stage.workloads.keys();
                names.removeIf([this](const QString& name) { return m_run.outline.workload(name).fixedLevel; });
                stage.header.turn = names.join(" + ");
            }
            stage.header.repeat = ++repeats[{stage.header.turn, stage.header.level}];
        }
    }

    StageSheet m_sheet;
    bool m_warnedOfDisorder = false;
    QString m_lastWorkload = unnamedWorkload;
    RunRecord m_run;
};

} // namespace

RunRecord readStageTable(const QString& text, const ImportOptions& options) {
    return Importer(StageSheet(text, options)).run();
}

} // namespace kneepoint
