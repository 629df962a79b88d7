#include "app/cli/progress.h"

#include "app/cli/command.h"
#include "core/analysis/findings.h"
#include "core/common/text.h"
#include "core/experiment/masking.h"
#include "core/run/runner.h"
#include "core/wording/figure_words.h"
#include "core/wording/stage_words.h"

namespace kneepoint::cli {
namespace {

QString summariseLastStage(const RunRecord& run) {
    const StageResult& stage = run.stages.last();
    const Curve curve = emptyCurveFor(stage, run.outline);
    QStringList figures;
    for (const Metric metric : metricsWith(MetricRole::Headline)) {
        if (const auto value = curve.measure(metric)(stage)) {
            figures << describeFigure(metric, *value);
        }
    }
    const Assessment assessment = analyse(run).assessments.last();
    QStringList lines{Text::tr("%1: %2").arg(describeVerdict(assessment.verdict), figures.join(", "))};
    // In a profile, later stages begin before this one has its figures.
    if (stage.header.part) {
        lines.first() =
            Text::tr("Stage %1 at level %2, %3")
                .arg(QString::number(stage.header.index + 1), QString::number(stage.header.level), lines.first());
    }
    return "    " + (lines + textsOf(reasonsFor(stage, assessment, run.outline))).join("\n      ");
}

} // namespace

void reportProgress(const Runner* runner, const RunRequest& request) {
    if (request.trial) {
        return;
    }
    const auto seen = std::make_shared<std::optional<RunRecord>>();
    QObject::connect(
        runner, &Runner::changed, runner,
        [seen, pass = request.pass, resumes = request.isRerun()](const RunRecord& stored) {
            // The stages and evidence are dropped before masking, since they are not printed here and masking them at
            // every change would be slow in a long run.
            RunRecord run = stored;
            run.stages.clear();
            run.evidence = {};
            run = maskCredentials(run);
            if (!*seen && pass) {
                printError(Text::tr("Run %1, pass %2 of %3. Ctrl-C stops the sweep and keeps what was measured.")
                               .arg(run.title(), QString::number(pass->number), QString::number(pass->count)));
            } else if (!*seen) {
                printError(Text::tr("Run %1. Ctrl-C stops it and keeps what was measured.").arg(run.title()));
            }
            // A run that gains stages has warnings from before, which are no news.
            const qsizetype known = *seen ? (*seen)->warnings.size() : resumes ? run.warnings.size() : 0;
            for (const QString& warning : run.warnings.mid(known)) {
                printError(Text::tr("Warning: %1").arg(warning));
            }
            *seen = run;
        });
    QObject::connect(runner, &Runner::finished, runner, [](const RunRecord& run) {
        // A run that could not be stored has no id, and the command reports that error itself.
        if (run.id != 0 && run.status != RunStatus::Finished) {
            printError(maskCredentials(run).message);
        }
    });
    QObject::connect(runner, &Runner::stageEnded, runner,
                     [](const RunRecord& run) { printError(summariseLastStage(maskCredentials(run))); });
    QObject::connect(runner, &Runner::connecting, runner, [said = QString()](const QString& progress) mutable {
        if (std::exchange(said, progress) != progress) {
            printError(progress);
        }
    });
    QObject::connect(runner, &Runner::probesFound, runner,
                     [](const QStringList& findings) { std::ranges::for_each(findings, printError); });
    QObject::connect(runner, &Runner::joining, runner, [said = Instant()](const Joining& progress) mutable {
        if (Clock::now() - said >= 5s) {
            said = Clock::now();
            printError(progress.describe());
        }
    });
    QObject::connect(runner, &Runner::stageBegan, runner, [seen](const StageHeader& stage) {
        const RunOutline& outline = (*seen)->outline;
        if (stage.isSlice()) {
            return;
        }
        QStringList loads;
        for (const auto& [name, level] : stage.workloadLevels.asKeyValueRange()) {
            loads << Text::tr("%1 at %2").arg(name, describeLevel(level, outline.workload(name).levelUnit));
        }
        const QString position = outline.plannedStages > 0
                                     ? Text::tr("Stage %1 of %2").arg(stage.index + 1).arg(outline.plannedStages)
                                     : Text::tr("Stage %1").arg(stage.index + 1);
        printError(Text::tr("%1: %2 for %3").arg(position, loads.join(", "), formatDuration(stage.timing.end())));
    });
}

} // namespace kneepoint::cli
