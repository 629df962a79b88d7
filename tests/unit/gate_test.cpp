#include "core/analysis/gate.h"
#include "core/import/baseline_document.h"
#include "core/import/import.h"
#include "core/tables/gate_output.h"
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
        for (const QString& failure : row.failures) {
            lines << row.title + ": " + failure;
        }
    }
    return lines.join('\n');
}

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void aLatencyAtTheLimitPassesAndOneAboveFails() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/health").set(Metric::P95, 9350);
        QCOMPARE(gateRun(run, apiBaseline(), {.latencyFactor = 50}).conclusion(), "Passed: 15 rows within the limits.");
        figuresOf(run, "/api/health").set(Metric::P95, 9351);
        QCOMPARE(failuresOf(run, apiBaseline(), {.latencyFactor = 50}),
                 "/api/health at 1 connection: p95 (ms) is 9351, above the limit of 9350 (baseline 187)");
        figuresOf(run, "/api/health").set(Metric::P95, 215.05);
        QCOMPARE(failuresOf(run, apiBaseline(), {.latencyFactor = 1.15}), "");
    }

    void streamsAreGatedOnErrorsOnly() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/events") = {{Metric::P95, 1e6}, {Metric::ErrorPercent, 1}};
        QCOMPARE(failuresOf(run, apiBaseline()), "");
        figuresOf(run, "/api/events").set(Metric::ErrorPercent, 1.01);
        VERIFY_CONTAINS(failuresOf(run, apiBaseline()), "/api/events at 1 connection: Transport errors (%) is 1.01");

        RunRecord quick = emptyRun(LevelUnit::Clients);
        quick.outline.workloads[0].kind = "sse";
        RunRecord slow = quick;
        addStage(quick, 5, {{Metric::P95, 1}, {Metric::ErrorPercent, 0}});
        addStage(slow, 5, {{Metric::P95, 900}, {Metric::ErrorPercent, 0}});
        QCOMPARE(failuresOf(slow, quick), "");
    }

    void aFailureWithoutAColumnStillFails() {
        RunRecord run = apiBaseline();
        figuresOf(run, "/api/events").set(Metric::FailedPercent, 100);
        figuresOf(run, "/api/health").set(Metric::FailedCheckPercent, 40);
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
        run.stages[1].workloads.first().figures.set(Metric::P95, {});
        QCOMPARE(failuresOf(run, apiBaseline()).split('\n'),
                 (QStringList{"/api/health at 1 connection: the stage is not trusted (contaminated: the imported table "
                              "marks it contaminated)",
                              "/api/health at 5 connections: p95 was not measured",
                              "/api/events at 50 connections: the run has no such row"}));
        QCOMPARE(gateRun(emptyRun(LevelUnit::Connections), apiBaseline(), {}).failedRows(), 16);
        QVERIFY(!gateRun(apiBaseline(), emptyRun(LevelUnit::Connections), {}).passed());
        VERIFY_CONTAINS(failuresOf(imported("level,cpu_cores\n1,2"), imported("level,cpu_cores\n1,2")), "no figure");
        RunRecord byRate = emptyRun(LevelUnit::Rate);
        addStage(byRate, 1, {{Metric::P95, 1}});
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
        VERIFY_CONTAINS(gateToMarkdown(result, "title"), R"(| \<b\>\|\&)");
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
        VERIFY_CONTAINS(updated("| Level | p95 | Error % |\n|-|-|-|\n| 1 | 9 | 0% |"), "would then go ungated");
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
