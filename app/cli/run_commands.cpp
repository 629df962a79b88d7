#include "app/cli/run_commands.h"

#include "app/cli/progress.h"
#include "app/cli/read_commands.h"
#include "app/signal_watch.h"
#include "core/catalog/catalog.h"
#include "core/catalog/templates.h"
#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/experiment/overrides.h"
#include "core/run/runner.h"
#include "core/run/trial.h"
#include "core/store/store.h"

#include <QEventLoop>
#include <QTemporaryDir>

#include <iostream>
#include <unistd.h>

namespace kneepoint::cli {
namespace {

QCommandLineOption setOption() {
    return {"set", Text::tr("Sets a variable, or a key such as stages.duration or workload.NAME.url. Repeatable."),
            "KEY=VALUE"};
}

QCommandLineOption onOption() {
    return {"on", Text::tr("Runs the workers on ssh:HOST, kubernetes:NAMESPACE or local. Repeatable."), "PLACE"};
}

QCommandLineOption allowHostOption() {
    return {"allow-host", Text::tr("Confirms that you may load this host, which is not loopback. Repeatable."), "HOST"};
}

QList<QCommandLineOption> runOptions() {
    return {
        {"label", Text::tr("A name by which to find the run."), "LABEL"}, setOption(), onOption(), allowHostOption()};
}

ExperimentInputs inputsOf(const Invocation& invocation, const Document& document) {
    ExperimentInputs inputs{document};
    for (const QString& assignment : invocation.values("set")) {
        inputs.overrides << parseOverride(assignment);
    }
    if (invocation.has("on")) {
        inputs.overrides << sitesOverride(invocation.values("on"));
    }
    return inputs;
}

bool askToLoad(const QString& host) {
    if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) {
        return false;
    }
    printError(
        Text::tr("This sends load to %1, which may disturb its users. Type yes if you are allowed to:").arg(host));
    std::string answer;
    std::getline(std::cin, answer);
    return QStringList{Text::tr("yes"), "yes", "y"}.contains(QString::fromStdString(answer).trimmed(),
                                                             Qt::CaseInsensitive);
}

void confirmHosts(const Invocation& invocation, const Experiment& experiment) {
    QStringList allowed = invocation.values("allow-host").join(',').split(',');
    std::ranges::transform(allowed, allowed.begin(), normalHost);
    Store store(invocation.storePath());
    for (const QString& host : unconfirmedHosts(experiment, store)) {
        if (!allowed.contains(host) && !askToLoad(host)) {
            throw InputError(Text::tr("No load was sent: %1 is not loopback and has not been confirmed. If you are "
                                      "allowed to load it, add --allow-host %1")
                                 .arg(host));
        }
        store.confirmHost(host);
    }
}

/// Sets `signalled` if a signal asked it to stop.
RunRecord runToEnd(Runner& runner, bool& signalled) {
    onTermination(&runner, [&] {
        signalled = true;
        runner.stop();
    });
    QEventLoop loop;
    RunRecord run;
    QObject::connect(&runner, &Runner::finished, &loop, [&](const RunRecord& result) {
        run = result;
        loop.quit();
    });
    runner.start();
    loop.exec();
    if (run.id == 0) {
        throw Error(run.message);
    }
    return run;
}

int carryOut(const Invocation& invocation, const RunRequest& asked) {
    const QList<RunRequest> requests = expandSweep(asked, builtInCatalog());
    for (const RunRequest& request : requests) {
        confirmHosts(invocation, resolveOrThrow(request.inputs, builtInCatalog()).experiment);
    }
    QList<RunRecord> runs;
    bool signalled = false;
    // Reaching an abort limit is a finding, like a degraded stage.
    const auto cutShort = [&] {
        return !runs.isEmpty() &&
               (runs.last().status == RunStatus::Failed ||
                (signalled && (runs.last().status == RunStatus::Stopped || runs.size() < requests.size())));
    };
    while (runs.size() < requests.size() && !cutShort()) {
        Runner runner(requests[runs.size()], invocation.storePath(), builtInCatalog());
        reportProgress(runner);
        if (runs.emplace_back(runToEnd(runner, signalled)).status != RunStatus::Finished) {
            printError(runs.last().message);
        }
    }
    requests.size() > 1 ? printComparison(invocation, runs) : printRun(invocation, runs.first());
    return cutShort() ? ExitNotCarriedOut : ExitDone;
}

int runDocument(const Invocation& invocation, const Document& document) {
    return carryOut(invocation, {inputsOf(invocation, document), invocation.value("label").simplified()});
}

int tryOnce(const Invocation& invocation) {
    const RunRequest asked{inputsOf(invocation, Document::load(invocation.operands().first()))};
    const Experiment experiment = resolveOrThrow(asked.inputs, builtInCatalog()).experiment;
    confirmHosts(invocation, experiment);
    const QTemporaryDir scratch;
    const QString store = scratch.filePath("trial.db");
    for (const QString& host : remoteHosts(experiment)) {
        Store(store).confirmHost(host);
    }
    Runner runner(trialOf(asked, builtInCatalog()), store, builtInCatalog());
    QList<TraceEntry> transcript;
    QObject::connect(&runner, &Runner::traced, [&](const TraceEntry& entry) { transcript << entry; });
    bool signalled = false;
    const RunRecord run = runToEnd(runner, signalled);
    const TrialOutcome outcome = judgeTrial(run, transcript);
    const auto entryToJson = [](const TraceEntry& entry) {
        return QJsonObject{{"workload", entry.workload}, {"mark", traceMarkName(entry.mark)}, {"text", entry.text}};
    };
    invocation.print(QJsonObject{{"worked", outcome.worked},
                                 {"summary", outcome.summary},
                                 {"transcript", toJsonArray(outcome.transcript, entryToJson)}},
                     transcriptText(outcome.transcript) + section({outcome.summary}));
    return outcome.worked ? ExitDone : ExitNotCarriedOut;
}

int check(const Invocation& invocation) {
    const QString path = invocation.operands().first();
    const QList<RunRequest> requests = expandSweep({inputsOf(invocation, Document::load(path))}, builtInCatalog());
    const Resolution resolution = resolveOrThrow(requests.first().inputs, builtInCatalog());
    const Experiment& experiment = resolution.experiment;
    const RunOutline outline = RunOutline::of(experiment);
    const QString plan =
        experiment.search ? Text::tr("a search from %1 to %2").arg(experiment.search->from).arg(experiment.search->to)
                          : Text::tr("%n stage(s) in about %1", nullptr, outline.plannedStages)
                                .arg(formatDuration(outline.stageLength * outline.plannedStages));
    invocation.print(QJsonObject{{"name", experiment.name},
                                 {"outline", outline.toJson()},
                                 {"warnings", toJsonArray(resolution.warnings, &Problem::message)}},
                     Text::tr("%1 is valid: %2.\n")
                             .arg(experiment.name, requests.size() > 1
                                                       ? Text::tr("%1 runs, each %2").arg(requests.size()).arg(plan)
                                                       : plan) +
                         section({describe(resolution.warnings, path)}));
    return ExitDone;
}

} // namespace

Command runCommand() {
    return {"run",
            "FILE",
            1,
            1,
            Text::tr("Runs an experiment without a display."),
            runOptions(),
            [](const Invocation& invocation) {
                return runDocument(invocation, Document::load(invocation.operands().first()));
            }};
}

Command demoCommand() {
    return {"demo",
            {},
            0,
            0,
            Text::tr("Runs the one-minute demo against the bundled relay."),
            runOptions(),
            [](const Invocation& invocation) { return runDocument(invocation, templates().first().document()); }};
}

Command rerunCommand() {
    return {"rerun",
            "RUN",
            1,
            1,
            Text::tr("Measures a run's untrusted levels again and adds them to it."),
            {allowHostOption()},
            [](const Invocation& invocation) { return carryOut(invocation, rerunRequest(namedRun(invocation))); }};
}

Command tryCommand() {
    return {"try",
            "FILE",
            1,
            1,
            Text::tr("Does everything once, shows each request and reply, and stores nothing."),
            {setOption(), onOption(), allowHostOption()},
            tryOnce};
}

Command checkCommand() {
    return {"check", "FILE", 1, 1, Text::tr("Validates an experiment without sending load."), {setOption(), onOption()},
            check};
}

} // namespace kneepoint::cli
