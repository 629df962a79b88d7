#include "core/run/trial.h"

#include "core/common/text.h"
#include "core/experiment/overrides.h"
#include "core/experiment/schema.h"
#include "core/experiment/suggest.h"
#include "core/wording/evidence_words.h"
#include "core/wording/stage_words.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace kneepoint {
namespace {

constexpr qsizetype longestShown = 2000;

TraceEntry readable(TraceEntry entry) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f])");
    entry.text = entry.text.remove(control).trimmed();
    return entry;
}

TraceEntry shortened(TraceEntry entry) {
    if (entry.text.size() > longestShown) {
        entry.text = entry.text.left(longestShown) + Text::tr(" … (cut)");
    }
    return entry;
}

/// A trial judges no figure. These thresholds stay only so that it can check the names of their series.
void keepThresholdsOnProbes(Document& document) {
    const KeyPath place{section::top, -1, section::threshold};
    QJsonArray kept;
    for (const QJsonValue entry : document.value(place).toArray()) {
        if (QJsonObject threshold = entry.toObject(); threshold.contains("probe")) {
            threshold.remove("abort");
            kept << threshold;
        }
    }
    document.setValue(place, kept.isEmpty() ? QJsonValue(QJsonValue::Undefined) : kept);
}

/// Adds a line for each series that a threshold names and its probe did not give. Returns false if one looks misspelt,
/// since a rightly named series may just need more than a trial's one second.
bool checkSeriesNames(const RunRecord& run, QStringList& lines) {
    bool spelledRightly = true;
    for (const Threshold& threshold : run.outline.thresholds) {
        const ServerFigures server = run.stages.first().servers.value(threshold.probe);
        const QStringList given = server.series.keys() + server.counters.keys();
        if (threshold.definition() != nullptr || given.contains(threshold.metric)) {
            continue;
        }
        const QString meant = closestTo(threshold.metric, given);
        spelledRightly = spelledRightly && meant.isEmpty();
        lines << (meant.isEmpty()
                      ? Text::tr("Probe `%1` gave no `%2` in this trial. Its threshold needs a value in every stage.")
                            .arg(threshold.probe, threshold.metric)
                      : Text::tr("Probe `%1` gave no `%2`; did you mean `%3`?")
                            .arg(threshold.probe, threshold.metric, meant));
    }
    return spelledRightly;
}

} // namespace

RunRequest trialOf(RunRequest request, const Catalog& catalog) {
    Document& document = request.inputs.document;
    // Overrides are applied here, or a level from the command line would replace the trial's. Those of variables and of
    // `--on` also stay in the request, because they choose a sweep's value and consent to a site.
    for (const Override& change : std::exchange(request.inputs.overrides, {})) {
        if (applyOverride(document, change).section == QLatin1String(section::variables) ||
            change.source == Override::Source::On) {
            request.inputs.overrides << change;
        }
    }
    document.setTable({section::stages}, {{"levels", QJsonArray{1}}, {"duration", "1s"}});
    document.setTable({section::limits}, {});
    keepThresholdsOnProbes(document);
    // Actions are removed, because nobody expects a trial to kill a replica.
    document.setValue({section::top, -1, section::action}, QJsonValue::Undefined);
    for (int index = 0; index < document.count(section::workload); ++index) {
        const KeyPath workload{section::workload, index};
        const Kind* kind = kindAt(document, workload, catalog);
        QJsonObject changes = kind != nullptr ? kind->lightest : QJsonObject();
        changes["workers"] = changes["level"] = QJsonValue();
        for (const QString& key : changes.keys()) {
            const QJsonValue value = changes.value(key);
            document.setValue(workload.at(key), value.isNull() ? QJsonValue::Undefined : value);
        }
        for (int step = 0; step < document.value(workload.at("step")).toArray().size(); ++step) {
            document.setValue(workload.at("step").entry(step).at("think_time"), QJsonValue::Undefined);
        }
    }
    request.trial = true;
    return request;
}

TrialOutcome judgeTrial(const RunRecord& run, QList<TraceEntry> transcript, const QStringList& probeFindings) {
    std::ranges::stable_sort(transcript, {}, [&](const TraceEntry& entry) {
        return std::ranges::find(run.outline.workloads, entry.workload, &WorkloadOutline::name) -
               run.outline.workloads.begin();
    });
    std::ranges::transform(transcript, transcript.begin(), readable);
    const QList<TraceEntry> uncut = transcript;
    std::ranges::transform(transcript, transcript.begin(), shortened);
    if (run.status != RunStatus::Finished) {
        return {false, run.message, transcript, uncut};
    }
    const StageResult& stage = run.stages.first();
    bool loadWorked = true;
    bool worked =
        run.outline.skippedWorkloads.isEmpty() &&
        std::ranges::all_of(run.warnings, [&](const QString& warning) { return run.advice.contains(warning); });
    QStringList lines;
    for (const auto& [name, result] : stage.workloads.asKeyValueRange()) {
        const Figures& figures = result.figures;
        const auto latency = figures[metric::maxLatency];
        const bool clean = (figures[metric::failedPercent] == 0 && figures[metric::failedCheckPercent] == 0) ||
                           figures[metric::tracksMissingPercent] == 0;
        if (!clean) {
            lines << Text::tr("`%1` did not get what it expected.").arg(name);
        } else if (latency) {
            lines << Text::tr("`%1` works: answered within %2 ms.").arg(name, formatNumber(latency));
        } else {
            lines << Text::tr("`%1` works.").arg(name);
        }
        loadWorked = loadWorked && clean;
    }
    for (const Check& check : run.evidence.checks + stage.checks) {
        if (check.passed != true) {
            lines << Text::tr("The %1.").arg(describeSetback(check));
            worked = false;
        }
    }
    worked = checkSeriesNames(run, lines) && worked;
    lines += textsOf(remarksOn(stage, run.outline)) + probeFindings + run.warnings;
    return {worked && loadWorked, lines.join('\n'), transcript, uncut, loadWorked};
}

QString signOf(TraceEntry::Mark mark) {
    return QStringList{"", "→ ", "← ", "✓ ", "✗ "}.at(static_cast<qsizetype>(mark));
}

QString transcriptText(const QList<TraceEntry>& transcript) {
    QString text;
    QString workload;
    for (const TraceEntry& entry : transcript) {
        if (std::exchange(workload, entry.workload) != entry.workload) {
            text += "\n== " + workload + " ==\n";
        }
        text += (entry.mark == TraceEntry::Mark::Heading ? "\n" : "") + signOf(entry.mark) +
                QString(entry.text).replace('\n', "\n  ") + '\n';
    }
    return text;
}

} // namespace kneepoint
