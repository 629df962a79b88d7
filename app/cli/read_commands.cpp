#include "app/cli/read_commands.h"

#include "core/analysis/search.h"
#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/masking.h"
#include "core/store/store.h"
#include "core/tables/comparison_tables.h"
#include "core/tables/evidence_tables.h"
#include "core/tables/json_output.h"
#include "core/tables/run_tables.h"
#include "core/tables/scorecard_table.h"
#include "core/wording/caveats.h"
#include "core/wording/comparison_words.h"
#include "core/wording/conclusion.h"

namespace kneepoint::cli {
namespace {

/// A longer table would push the conclusion far off the screen.
constexpr qsizetype mostStepRows = 40;

Cell fitForTerminal(Cell cell) {
    constexpr qsizetype longest = 120;
    const QString line = cell.text.text().simplified();
    cell.text = line.size() > longest ? QString(line.left(longest) + QChar(0x2026)) : line;
    return cell;
}

int list(const Invocation& invocation) {
    const QList<RunRecord> runs = maskCredentials(Store(invocation.storePath()).runs());
    invocation.print(toJsonArray(runs, runSummaryToJson), runs.isEmpty()
                                                              ? Text::tr("No runs yet. Try `kneepoint demo`.\n")
                                                              : toPlainText(runListTable(runs)));
    return ExitDone;
}

int show(const Invocation& invocation) {
    printRun(invocation, namedRun(invocation));
    return ExitDone;
}

int compare(const Invocation& invocation) {
    printComparison(invocation, namedRuns(invocation));
    return ExitDone;
}

int evidence(const Invocation& invocation) {
    const RunRecord run = maskCredentials(namedRun(invocation));
    const Findings findings = analyse(run);
    QString text = conclusionOf(run, findings).text() + '\n';
    for (EvidenceSection& each : evidenceSections(run, findings)) {
        for (QList<Cell>& row : each.table.rows) {
            std::ranges::transform(row, row.begin(), fitForTerminal);
        }
        text += section({each.title}) + toPlainText(each.table);
    }
    QJsonObject json = run.evidence.toJson();
    json["resources"] = runToJson(run, findings)["resources"];
    invocation.print(json, text);
    return ExitDone;
}

} // namespace

RunRecord namedRun(const Invocation& invocation) {
    Store store(invocation.storePath());
    return store.run(store.find(invocation.operands().first()));
}

QList<RunRecord> namedRuns(const Invocation& invocation) {
    Store store(invocation.storePath());
    QList<RunRecord> runs;
    for (const QString& name : invocation.operands()) {
        runs << store.run(store.find(name));
    }
    return runs;
}

void printRun(const Invocation& invocation, const RunRecord& stored) {
    const RunRecord run = maskCredentials(stored);
    const Findings findings = analyse(run);
    QString text = Text::tr("Run %1: %2").arg(run.title(), describeStatus(run.status)) + '\n' +
                   section({conclusionOf(run, findings), run.message});
    for (const Table& table :
         {thresholdTable(findings), stageTable(run, findings), stepTable(run, findings), networkTable(run),
          checkTable(run), workerTable(run.stages.mid(run.stages.size() - 1))}) {
        if (!table.rows.isEmpty()) {
            text += '\n' + toPlainText(table);
        }
    }
    text += section(textsOf(describeScalability(findings))) + section(textsOf(caveatsOf(run, findings)), "- ");
    if (!stagesToRerun(run).isEmpty() && run.status != RunStatus::Running) {
        text += section({Text::tr("To measure the untrusted levels again: kneepoint rerun %1").arg(run.id)});
    } else if (!run.outline.search && !searchesToRefine(run).isEmpty() && run.status != RunStatus::Running) {
        text += section({Text::tr("To narrow the knee: kneepoint refine %1").arg(run.id)});
    }
    invocation.print(runToJson(run, findings), text);
}

void printComparison(const Invocation& invocation, const QList<RunRecord>& runs) {
    const Comparison comparison = compareRuns(maskCredentials(runs));
    QString text = conclusionOf(comparison).text() + '\n';
    const Table allSteps = differenceTable(comparison, DifferencesOf::Steps);
    const Table steps =
        allSteps.rows.size() > mostStepRows ? differenceTable(comparison, DifferencesOf::ChangedSteps) : allSteps;
    for (const Table& table : {scorecardTable(comparison), differenceTable(comparison), steps}) {
        if (!table.rows.isEmpty()) {
            text += '\n' + toPlainText(table);
        }
    }
    if (const auto leftOut = static_cast<int>(allSteps.rows.size() - steps.rows.size()); leftOut > 0) {
        text += section({Text::tr("%n row(s) of the steps without a clear difference are left out. `export` has them.",
                                  nullptr, leftOut)});
    }
    text += '\n' + (comparison.inputs.isEmpty() ? Text::tr("Their inputs and hosts are the same.\n")
                                                : toPlainText(inputTable(comparison)));
    if (const Table checks = checkComparisonTable(comparison.runs); !checks.rows.isEmpty()) {
        text += '\n' + toPlainText(checks);
    }
    invocation.print(comparisonToJson(comparison), text + section(textsOf(caveatsOf(comparison)), "- "));
}

Command listCommand() {
    return {"list", {}, 0, 0, Text::tr("Lists the stored runs, newest first."), {}, list};
}

Command showCommand() {
    return {"show", "RUN", 1, 1, Text::tr("Shows a run's conclusion and stages."), {}, show};
}

Command evidenceCommand() {
    return {"evidence", "RUN",   1, 1, Text::tr("Shows a run's resource use, checks, events and SQL statements."),
            {},         evidence};
}

Command compareCommand() {
    return {"compare", "RUN RUN...", 2, 100, Text::tr("Ranks runs, and compares each with the first, level by level."),
            {},        compare};
}

} // namespace kneepoint::cli
