#include "app/cli/gate_commands.h"

#include "app/cli/options.h"
#include "app/cli/read_commands.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/experiment/masking.h"
#include "core/import/baseline_document.h"
#include "core/import/import.h"
#include "core/store/store.h"
#include "core/tables/gate_output.h"
#include "core/wording/gate_words.h"
#include <QFileInfo>

namespace kneepoint::cli {
namespace {

RunRecord baselineFor(const RunRecord& run, const Invocation& invocation) {
    const QString named = invocation.value("baseline");
    if (const QFileInfo file(named); file.exists() && !file.isDir()) {
        return importFiles({named}).run;
    }
    Store store(invocation.storePath());
    if (invocation.has("baseline")) {
        try {
            return store.run(store.find(named));
        } catch (const InputError& error) {
            throw InputError(Text::tr("There is no file %1. %2").arg(named, error.message()));
        }
    }
    for (const RunRecord& other : store.runs()) {
        if (other.pinned && other.name == run.name) {
            return store.run(other.id);
        }
    }
    throw InputError(
        Text::tr("No run of `%1` is pinned as its baseline, so give --baseline RUN or FILE.").arg(run.name));
}

int gate(const Invocation& invocation) {
    GateLimits limits{.latencyFactor = numberOption(invocation, "latency-factor"),
                      .lossMargin = percentOption(invocation, "loss-margin"),
                      .throughputDropPercent = percentOption(invocation, "throughput-drop"),
                      .knee = invocation.has("knee"),
                      .cpuFactor = numberOption(invocation, "cpu-factor"),
                      .perStep = invocation.has("per-step")};

    limits.errorMargin = percentOption(invocation, "error-margin").value_or(limits.errorMargin);
    const QString junit = outputOption(invocation, "junit", invocation.value("baseline"));
    const QString summary = outputOption(invocation, "summary", invocation.value("baseline"));
    const RunRecord run = maskCredentials(namedRun(invocation));
    const RunRecord baseline = maskCredentials(baselineFor(run, invocation));
    const GateResult result = gateRun(run, baseline, limits);
    const Phrases notes = notesOn(result, run, baseline);
    const QString title =
        Text::tr("%1 against %2")
            .arg(run.title(), baseline.id == 0 ? QFileInfo(baseline.sourcePath).fileName() : baseline.title());
    if (!junit.isEmpty()) {
        writeFile(junit, gateToJunit(result, title));
    }
    if (!summary.isEmpty()) {
        // A job's summary may hold what earlier commands wrote.
        const QByteArray earlier =
            QFileInfo(summary).size() > 0 ? readFile(summary, 16 * mebibyte) + '\n' : QByteArray();
        writeFile(summary, earlier + gateToMarkdown(result, title, notes).toUtf8());
    }
    QJsonObject json = gateToJson(result, notes);
    json["run"] = run.id;
    json["baseline"] = baseline.id == 0 ? QJsonValue(invocation.value("baseline")) : baseline.id;
    invocation.print(json, title + '\n' + section(textsOf({conclusionOf(result), describeLimits(result)})) + '\n' +
                               gateToText(result) + section(textsOf(notes), "- "));
    return result.passed() ? ExitDone : ExitGateFailed;
}

int setBaseline(const Invocation& invocation) {
    const RunRecord run = maskCredentials(namedRun(invocation));
    if (invocation.operands().size() == 1) {
        Store(invocation.storePath()).setPinned(run.id, true);
        invocation.print(QJsonObject{{"pinned", run.id}},
                         Text::tr("%1 is now the baseline of `%2`.").arg(run.title(), run.name) + '\n');
        return ExitDone;
    }
    const QString path = invocation.operands().last();
    const BaselineUpdate update = updateBaseline(path, run);
    invocation.print(
        QJsonObject{{"output", path},
                    {"updated", update.updated},
                    {"added", update.added},
                    {"untouched", toJsonArray(update.untouched)}},
        Text::tr("%1: %n row(s) updated, %2 added.", nullptr, update.updated).arg(path, QString::number(update.added)) +
            '\n' +
            section({update.untouched.isEmpty()
                         ? QString()
                         : Text::tr("The run did not measure these, so they stay as they were: %1.")
                               .arg(update.untouched.join(", "))}));
    return ExitDone;
}

} // namespace

Command gateCommand() {
    return {
        "gate",
        "RUN",
        1,
        1,
        Text::tr("Fails if a run is worse than its baseline."),
        {{"baseline",
          Text::tr("A stored run, or a file that `import` reads, such as a Markdown table (default: the pinned run)."),
          "RUN|FILE"},
         {"latency-factor", Text::tr("p95 may be this many times the baseline's (default 1.25)."), "F"},
         {"error-margin", Text::tr("Each failure percentage may be this many points higher (default 1)."), "P"},
         {"loss-margin", Text::tr("Also gates loss, which may be this many points higher."), "P"},
         {"throughput-drop", Text::tr("Also gates throughput, which may be this many percent lower."), "PERCENT"},
         {"cpu-factor", Text::tr("Also gates CPU per unit of work, which may be this many times the baseline's."), "F"},
         {"per-step", Text::tr("Also gates the latency and the failures of each step.")},
         {"knee", Text::tr("Also fails if the run does not hold the level that the baseline holds.")},
         {"junit", Text::tr("Writes JUnit XML."), "PATH"},
         {"summary", Text::tr("Adds the result to a Markdown file, such as a job's summary."), "PATH"}},
        gate};
}

Command baselineCommand() {
    return {"baseline",
            "RUN [FILE]",
            1,
            2,
            Text::tr("Makes a run the baseline. With FILE, it writes the run into that Markdown file's table."),
            {},
            setBaseline};
}

} // namespace kneepoint::cli
