#include "core/common/json.h"
#include "core/metrics/stage_totals.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "core/wording/stage_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QLocale>
#include <QScopeGuard>

namespace kneepoint::test {
namespace {

/// One second of 1,000 searches that take 1 to 1,000 ms, and of 30 checkouts that are refused in two ways.
WorkerFrame busySecond() {
    Frame frame;
    frame.end = frame.span = 1s;
    Tally& tally = frame.measured;
    for (int reply = 1; reply <= 1000; ++reply) {
        tally.histograms[histogram::latency].record(reply * 1ms);
        tally.histograms[{SeriesLabel::Step, "search: all", 1}].record(reply * 1ms);
    }
    tally.counters = {{counter::requests, 1030},
                      {counter::succeeded, 1000},
                      {{SeriesLabel::Step, "checkout", 2}, 30},
                      {{SeriesLabel::Status, "200"}, 1000},
                      {{SeriesLabel::Status, "429"}, 20},
                      {{SeriesLabel::Status, "503"}, 10}};
    frame.details = {{statusDetail, "503"}, {"step:2:checkout", "status 503"}};
    return {0, "load", 0, frame};
}

StageResult busyStage() {
    StageTotals totals({.level = 1, .timing = {0s, 1s}, .workloadLevels = {{"load", 1}}});
    totals.add(busySecond());
    return totals.result(true);
}

class DerivationTest : public QObject {
    Q_OBJECT

private slots:
    void everyMetricHasItsOwnNamesAndAWayToBeMeasured() {
        QSet<QString> names;
        for (const MetricDef& definition : allMetrics()) {
            names << "id " + definition.metric.name() << "key " + definition.jsonKey
                  << "heading " + definition.heading();
            QVERIFY2(definition.isOfProbes() == !definition.derive, definition.metric.id.data());
            QVERIFY2(definition.isOfProbes() || !definition.derive({}), definition.metric.id.data());
        }
        QCOMPARE(names.size(), 3 * allMetrics().size());
    }

    void labelsKeepTheirSpellingInFrames() {
        const QJsonValue json = busySecond().frame.toJson();
        QCOMPARE(json["measured"]["counters"]["status:429"], 20);
        QCOMPARE(json["measured"]["counters"]["step:2:checkout"], 30);
        QCOMPARE(Frame::fromJson(json.toObject()).measured.times({SeriesLabel::Step, "search: all", 1}).count(), 1000);
    }

    void aStepHasTheFiguresOfAWorkload() {
        const QJsonValue steps = QJsonValue(busyStage().toJson())["workloads"]["load"]["by_step"];
        VERIFY_NEAR(steps["search: all"]["latency_ms"]["p90"].toDouble(), 900, 4);
        QCOMPARE(steps["search: all"]["throughput"], 1000);
        QCOMPARE(steps["checkout"]["failed_percent"], 100);
        QCOMPARE(steps["checkout"]["failure"], "status 503");
        QVERIFY(steps["checkout"]["latency_ms"]["p90"].isNull());
    }

    void everyStatusIsCountedByStageAndBySecond() {
        const StageResult stage = busyStage();
        QCOMPARE(QJsonValue(stage.toJson())["workloads"]["load"]["statuses"],
                 (QJsonObject{{"200", 1000}, {"429", 20}, {"503", 10}}));
        VERIFY_CONTAINS(join(remarksOn(stage, {}), "; "), "replies with status 429 (20), 503 (10)");
        Timeline timeline;
        timeline.add(stage.header);
        timeline.add(busySecond());
        QCOMPARE(timeline.keysWith("load", SeriesLabel::Status).size(), 3);
        QCOMPARE(timeline.series("load", {SeriesLabel::Status, "429"}), (Series{{0.5, 20}}));
    }

    void figuresAreDerivedFromWhatAStageKeeps() {
        const StageResult stage = busyStage();
        QJsonObject stored = stage.toStoredJson();
        const QJsonValue measurements = QJsonValue(stored)["workloads"]["load"]["measurements"];
        stored["workloads"] = QJsonObject{{"load", QJsonObject{{"measurements", measurements}}}};
        const WorkloadResult read = StageResult::fromJson(stored).workloads["load"];
        QVERIFY(read.figures == stage.workloads["load"].figures);
        QVERIFY(read.steps[0].figures == stage.workloads["load"].steps[0].figures);
    }

    void newAndOldRunsHaveP999() {
        const Workspace work;
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.experimentText = "name = 'old'";
        addStage(run, 1, {{metric::p95, 951}});
        RunSeconds seconds;
        seconds.add(busySecond());
        Store store(work.store());
        store.addRun(run, seconds);
        for (const StageResult& stage : {busyStage(), store.run(run.id).stages[0]}) {
            const QJsonValue load = QJsonValue(stage.toJson())["workloads"]["load"];
            VERIFY_NEAR(load["latency_ms"]["p999"].toDouble(), 999, 4);
        }
    }

    void aLongStageOfAnOldRunIsReplayedOnlyOnce() {
        const Workspace work;
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.experimentText = "name = 'old'";
        addStage(run, 1, {{metric::p95, 951}}).measured = 1h;
        RunSeconds seconds;
        seconds.add(busySecond());
        Store store(work.store());
        store.addRun(run, seconds);
        for (int reading = 0; reading < 2; ++reading) {
            const Figures figures = store.run(run.id).stages[0].workloads["load"].figures;
            QCOMPARE(figures[metric::p95], 951);
            VERIFY_NEAR(figures[metric::p90].value_or(0), 900, 4);
            Database(work.store()).run("DELETE FROM frames");
        }
    }

    void onlyTheWindowWritesLocalNumbers() {
        const auto restore = qScopeGuard([earlier = QLocale()] { QLocale::setDefault(earlier); });
        QLocale::setDefault(QLocale(QLocale::Russian));
        const Phrase phrase("%2 of %1, v1.2", "a.b %2", Phrase("%1 ms", 191.38 / 10));
        QCOMPARE(phrase.text(), "19.1 ms of a.b %2, v1.2");
        QCOMPARE(phrase.local(), "19,1 ms of a.b %2, v1.2");
        QCOMPARE(formatExactly(191.38, 12), "191.38");
    }
};

KNEEPOINT_SUITE(DerivationTest);

} // namespace
} // namespace kneepoint::test

#include "derivation_test.moc"
