#include "core/analysis/gate.h"
#include "core/import/baseline_document.h"
#include "core/import/import.h"
#include "core/tables/gate_output.h"
#include "core/wording/gate_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"
#include <QXmlStreamReader>

namespace kneepoint::test {
namespace {

RunRecord apiBaseline() {
    return importFiles({dataFile("api-baseline.md")}).run;
}

Figures& figuresOf(RunRecord& run, const QString& workload) {
    return std::ranges::find(run.stages, workload, [](const StageResult& stage) { return stage.header.turn; })
        ->workloads[workload]
        .figures;
}

QString failuresOf(const RunRecord& run, const RunRecord& baseline, const GateLimits& limits = {}) {
    QStringList lines;
    for (const GateRow& row : gateRun(run, baseline, limits).rows) {
        for (const QString& failure : textsOf(reasonsFor(row))) {
            lines << titleOf(row) + ": " + failure;
        }
    }
    return lines.join('\n');
}

/// A run of 10 s stages at 100 and 200 requests a second, which take that many cores.
RunRecord costing(double lightCores, double heavyCores) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    for (const auto& [level, cores] : {std::pair{100, lightCores}, {200, heavyCores}}) {
        addStage(run, level, {{metric::throughput, level}, {metric::units, level}, {metric::p95, 10}},
                 {{metric::cpuMean, cores}})
            .measured = 10s;
    }
    return run;
}

RunRecord withSteps(double searchMs, double checkoutMs, double count = 100) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    const auto figures = [&](double ms) {
        return Figures{{metric::requests, count},
                       {metric::p50, ms / 2},
                       {metric::p95, ms},
                       {metric::p99, ms},
                       {metric::failedPercent, 0}};
    };
    addStage(run, 50, {{metric::p95, 400}}).workloads["load"].steps = {{1, "search", figures(searchMs)},
                                                                       {2, "checkout", figures(checkoutMs)}};
    return run;
}

/// A search whose levels above the capacity failed.
RunRecord searched(const QList<int>& levels, int capacity) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    run.outline.search = {10, 5000, 10};
    for (const int level : levels) {
        addStage(run, level, {{metric::p95, 5}, {metric::failedPercent, level > capacity ? 30 : 0}});
    }
    return run;
}

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void aLatencyAtTheLimitPassesAndOneAboveFails() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/health").set(metric::p95, 9350);
        QCOMPARE(conclusionOf(gateRun(run, apiBaseline(), {.latencyFactor = 50})).text(),
                 "Passed: 15 rows within the limits.");
        figuresOf(run, "/api/health").set(metric::p95, 9351);
        QCOMPARE(failuresOf(run, apiBaseline(), {.latencyFactor = 50}),
                 "/api/health at 1 connection: p95 (ms) is 9351, above the limit of 9350 (baseline 187)");
        figuresOf(run, "/api/health").set(metric::p95, 215.05);
        QCOMPARE(failuresOf(run, apiBaseline(), {.latencyFactor = 1.15}), "");
    }

    void streamsAreGatedOnErrorsOnly() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/events") = {{metric::p95, 1e6}, {metric::errorPercent, 1}};
        QCOMPARE(failuresOf(run, apiBaseline()), "");
        figuresOf(run, "/api/events").set(metric::errorPercent, 1.01);
        VERIFY_CONTAINS(failuresOf(run, apiBaseline()), "/api/events at 1 connection: Transport errors (%) is 1.01");

        RunRecord quick = emptyRun(LevelUnit::Clients);
        quick.outline.workloads[0].caveats = {KindCaveat::PacedByServer};
        RunRecord slow = quick;
        addStage(quick, 5, {{metric::p95, 1}, {metric::errorPercent, 0}});
        addStage(slow, 5, {{metric::p95, 900}, {metric::errorPercent, 0}});
        QCOMPARE(failuresOf(slow, quick), "");
    }

    void aFailureWithoutAColumnStillFails() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/events").set(metric::failedPercent, 100);
        figuresOf(run, "/api/health").set(metric::failedCheckPercent, 40);
        QCOMPARE(gateRun(run, apiBaseline(), {}).failedRows(), 2);
        for (const QByteArray column :
             {"non_2xx_percent", "failed_percent", "failed_check_percent", "connect_failure_percent"}) {
            VERIFY_CONTAINS(failuresOf(imported("level,p95_ms," + column + "\n1,1,100"), imported("level,p95_ms\n1,1")),
                            "is 100, above the limit of 1");
        }
        VERIFY_CONTAINS(failuresOf(apiBaseline(), apiBaseline(), {.lossMargin = 1}), "lacks the loss");
    }

    void nothingPassesWithoutData() {
        RunRecord run = apiBaseline();
        run.stages.removeLast();
        run.stages[0].statedFlags = {"contaminated"};
        run.stages[1].workloads.first().figures.set(metric::p95, {});
        QCOMPARE(failuresOf(run, apiBaseline()).split('\n'),
                 (QStringList{"/api/health at 1 connection: the stage is not trusted (contaminated: the imported table "
                              "marks it contaminated)",
                              "/api/health at 5 connections: p95 was not measured",
                              "/api/events at 50 connections: the run has no such row"}));
        QCOMPARE(gateRun(emptyRun(LevelUnit::Connections), apiBaseline(), {}).failedRows(), 16);
        QVERIFY(!gateRun(apiBaseline(), emptyRun(LevelUnit::Connections), {}).passed());
        VERIFY_CONTAINS(failuresOf(imported("level,cpu_cores\n1,2"), imported("level,cpu_cores\n1,2")), "no figure");
        RunRecord byRate = emptyRun(LevelUnit::Rate);
        addStage(byRate, 1, {{metric::p95, 1}});
        VERIFY_CONTAINS(failuresOf(byRate, imported("connections,p95\n1,2")), "counts something else");
    }

    void lossThroughputAndTheKneeAreGatedOnRequest() {
        const RunRecord before =
            imported("level,throughput,loss_percent,error_percent\n1,100,0,0\n2,200,0,0\n3,300,0,0");
        const RunRecord after = imported("level,throughput,loss_percent,error_percent\n1,90,0,0\n2,200,0,0\n3,300,5,0");
        QCOMPARE(failuresOf(after, before, {.lossMargin = 5, .throughputDropPercent = 10}), "");
        VERIFY_CONTAINS(failuresOf(after, before, {.lossMargin = 4}), "level 3: Loss");
        VERIFY_CONTAINS(failuresOf(after, before, {.throughputDropPercent = 9}), "is 90, below the limit of 91");
        VERIFY_CONTAINS(failuresOf(after, before, {.knee = true}), "the baseline holds level 3");
        QCOMPARE(failuresOf(before, after, {.knee = true}), "");
    }

    void cpuIsGatedForEachUnitOfWork() {
        const RunRecord before = costing(0.2, 0.4);
        QCOMPARE(failuresOf(costing(0.22, 0.44), before, {.cpuFactor = 1.1}), "");
        VERIFY_CONTAINS(
            failuresOf(costing(0.24, 0.48), before, {.cpuFactor = 1.1}),
            "load at 100 requests/s: CPU per unit of work (ms) is 2.4, above the limit of 2.2 (baseline 2)");
        RunRecord unwatched = before;
        unwatched.stages[1].probes.clear();
        VERIFY_CONTAINS(failuresOf(unwatched, before, {.cpuFactor = 9}), "CPU per unit of work was not measured");
        unwatched.stages[0].probes.clear();
        VERIFY_CONTAINS(failuresOf(before, unwatched, {.cpuFactor = 9}), "add a probe");

        const RunRecord dear = costing(1.38, 2.76);
        VERIFY_CONTAINS(join(notesOn(gateRun(dear, before, {}), dear, before), " "), "is 6.9 times the baseline's");
    }

    void aLevelWithLittleCpuCountsOnlyByItsShare() {
        QCOMPARE(failuresOf(costing(0.05, 0.08), costing(0.04, 0.08), {.cpuFactor = 1.1}), "");
        QCOMPARE(failuresOf(costing(0.024, 0.048), costing(0.02, 0.04), {.cpuFactor = 1.1}),
                 "the CPU of load over its levels: CPU per unit of work (ms) is 0.24, above the limit of 0.22 "
                 "(baseline 0.2)");
    }

    void aFastStepIsGatedBehindASlowOne() {
        QCOMPARE(failuresOf(withSteps(90, 400), withSteps(10, 400)), "");
        QCOMPARE(failuresOf(withSteps(90, 400), withSteps(10, 400), {.perStep = true}),
                 "step `search` of load at 50 requests/s: p95 (ms) is 90, above the limit of 12.5 (baseline 10)");
        VERIFY_CONTAINS(failuresOf(withSteps(90, 400, 5), withSteps(10, 400, 5), {.perStep = true}), "p50 (ms) is 45");
        RunRecord shorter = withSteps(10, 400);
        shorter.stages[0].workloads["load"].steps.removeLast();
        VERIFY_CONTAINS(failuresOf(shorter, withSteps(10, 400), {.perStep = true}),
                        "`checkout` of load at 50 requests/s: the run has no such step");
        VERIFY_CONTAINS(failuresOf(apiBaseline(), apiBaseline(), {.perStep = true}), "no steps to gate");
    }

    void aStepDoesNotFailOnAHiccup() {
        QCOMPARE(failuresOf(withSteps(1.3, 400), withSteps(0.4, 400), {.perStep = true}), "");
        VERIFY_CONTAINS(failuresOf(withSteps(1.5, 400), withSteps(0.4, 400), {.perStep = true}), "limit of 1.4");
        QCOMPARE(failuresOf(withSteps(90, 400, 4), withSteps(10, 400, 4), {.perStep = true}), "");
        VERIFY_CONTAINS(failuresOf(withSteps(900, 400, 4), withSteps(10, 400), {.perStep = true}), "p50 (ms) is 450");
    }

    void theConclusionNamesTheWholeWorkloadBeforeAStep() {
        const auto measured = [](double searchMs, double cores) {
            RunRecord run = withSteps(searchMs, 400);
            run.stages[0].measured = 1s;
            run.stages[0].workloads["load"].figures.set(metric::units, 50);
            run.stages[0].probes["target"].set(metric::cpuMean, cores);
            return run;
        };
        const GateResult result = gateRun(measured(90, 0.2), measured(10, 0.1), {.cpuFactor = 1.1, .perStep = true});
        VERIFY_CONTAINS(conclusionOf(result), "Failed: 2 of 4 rows. First, the CPU of load");
        VERIFY_CONTAINS(gateToText(result), "\nstep `search` of load at 50 requests/s: p95 (ms) is 90");
    }

    void aKneeThatTheBaselineLacksIsNotPassedInSilence() {
        const RunRecord run = imported("level,p95_ms,error_percent\n1,2,50");
        VERIFY_CONTAINS(join(notesOn(gateRun(run, run, {.knee = true}), run, run), " "), "did not check the knee");
    }

    void aThresholdFailsWhereTheBaselineDidNotBreakIt() {
        RunRecord run = withSteps(310, 400);
        run.outline.thresholds = {{.metric = "p99_ms", .workload = "load", .step = "search", .max = 300}};
        VERIFY_CONTAINS(failuresOf(run, withSteps(290, 400)), "`search` p99 310 ms (limit 300)");
        QCOMPARE(failuresOf(run, withSteps(305, 400)), "");
    }

    void aCheckThatDidNotPassFailsIt() {
        for (const std::optional<bool> passed : {std::optional(false), std::optional<bool>()}) {
            RunRecord run = costing(1, 2);
            run.evidence.checks = {{"no errors", {}, passed, "3 lines"}};
            VERIFY_CONTAINS(failuresOf(run, costing(1, 2)), "check `no errors`");
        }
        RunRecord run = costing(1, 2);
        run.stages[1].checks = {{"rows", {}, false, "9 of 10"}, {"ready", {}, true, {}}};
        QCOMPARE(failuresOf(run, costing(1, 2)), "check `rows` at level 200: check `rows` failed: 9 of 10");
    }

    void twoSearchesAreGatedByCapacity() {
        const RunRecord before = searched({10, 35, 420, 460, 1000}, 440);
        QCOMPARE(failuresOf(searched({10, 35, 395, 430, 1000}, 425), before), "");
        QCOMPARE(failuresOf(searched({20, 900, 980}, 950), before), "");
        const RunRecord smaller = searched({10, 35, 340, 370, 1000}, 352);
        QCOMPARE(failuresOf(smaller, before),
                 "the capacity of load: the baseline holds 420 requests/s, and the run only 340 requests/s");
        QCOMPARE(failuresOf(smaller, before, {.throughputDropPercent = 20}), "");
        VERIFY_CONTAINS(failuresOf(searched({10}, 5), before), "and the run does not");
        VERIFY_CONTAINS(failuresOf(before, searched({10}, 5)), "held no level");
    }

    void namesStayTextInJunitAndMarkdown() {
        const RunRecord baseline = imported("workload,level,p95_ms\n<b>|&\x01,1,2");
        const GateResult result = gateRun(apiBaseline(), baseline, {});
        QXmlStreamReader xml(gateToJunit(result, "\"title\""));
        QStringList seen;
        while (xml.readNext() != QXmlStreamReader::Invalid && !xml.atEnd()) {
            seen += xml.isStartElement()
                        ? QStringList{xml.name().toString() + ' ' + xml.attributes().value("name").toString()}
                        : QStringList();
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(seen.mid(2), (QStringList{"testcase <b>|&  at level 1", "failure "}));
        VERIFY_CONTAINS(gateToMarkdown(result, "title", {}), R"(| \<b\>\|\&)");
    }

    void updatingChangesTheTableAndNothingElse() {
        const Workspace work;
        const QByteArray above = "\xEF\xBB\xBF# Speed\r\n\r\n| Owner | Team |\r\n|---|---|\r\n| a | b "
                                 "|\r\n\r\n```\r\n| level | p95 |\r\n|---|---|\r\n```\r\n\r\n"
                                 "| Endpoint | Connections | p95 | Error % | Why |\r\n|:--|--:|--:|--:|---|\r\n";
        const QByteArray below = "\r\nSee  *above*.  \r\n";
        const QString path = work.write(
            "speed.md", above + "| `/a` | 1 | 9 ms | 0.00% | keep \\| me |\r\n| /gone | 1 | 5 ms | 0% | |\r\n" + below);
        const RunRecord run = imported("workload,level,p95_ms,error_percent\n/a,1,187.2,0.001\n/b_c,5,0.1234,0");
        const BaselineUpdate update = updateBaseline(path, run);
        QCOMPARE(update.untouched, QStringList{"/gone at level 1"});
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), above +
                                     "| `/a` | 1 | 188 ms | 0.01% | keep \\| me |\r\n| /gone | 1 | 5 ms | 0% | |\r\n| "
                                     "/b\\_c | 5 | 0.124 ms | 0.00% |  |\r\n" +
                                     below);
        QCOMPARE(failuresOf(run, importFiles({path}).run, {.latencyFactor = 1, .errorMargin = 0}),
                 "/gone at 1 connection: the run has no such row");
    }

    void updatingNeitherLosesAFigureNorMistakesARow() {
        const Workspace work;
        const RunRecord run = imported("level,p95_ms\n1,2\n5,3");
        const auto updated = [&](const QByteArray& document) {
            const QString error = errorOf([&] { updateBaseline(work.write("b.md", document), run); });
            return error == u"no error" ? work.read("b.md") : error;
        };
        const QByteArray above =
            "a\rb\n<!--\n| level | p95 |\n|-|-|\n-->\n- Item\n\n  | Endpoint | Level | p95 |\n  |-|-|-|\n";
        QCOMPARE(updated(above + "  | /a | 1 | 9 |"), above + "  | /a | 1 | 2 ms |\n  | /a | 5 | 3 ms |\n");
        VERIFY_CONTAINS(updated("| Level | p95 | Error % |\n|-|-|-|\n| 1 | 9 | 0% |"),
                        "the gate would stop checking it");
        const QByteArray twins = "| Method | Level | p95 |\n|-|-|-|\n| GET | 1 | 9 |\n| POST | 1 | 990 |";
        VERIFY_CONTAINS(updated(twins), "line 4");
        VERIFY_CONTAINS(errorOf([&] { imported(twins); }), "line 4");
    }

    void aBaselineIsNotMadeOfWhatCannotBeTrusted() {
        const Workspace work;
        const QString path = work.write("speed.md", "Intro");
        VERIFY_CONTAINS(errorOf([&] { updateBaseline(path, imported("level,p95_ms,flags\n1,2,contaminated")); }),
                        "not trusted");
        QCOMPARE(work.read("speed.md"), "Intro");
        QCOMPARE(updateBaseline(path, apiBaseline()).added, 15);
        QCOMPARE(failuresOf(apiBaseline(), importFiles({path}).run, {.latencyFactor = 1}), "");
        const QByteArray table = work.read("speed.md").mid(5).toUtf8();
        VERIFY_CONTAINS(errorOf([&] { imported(table + table); }), "could both be meant");
        QCOMPARE(imported(table + "<!-- kneepoint baseline -->\n| level | p95 |\n|-|-|\n| 1 | 2 |").stages.size(), 1);
    }
};

KNEEPOINT_SUITE(GateTest);

} // namespace
} // namespace kneepoint::test

#include "gate_test.moc"
