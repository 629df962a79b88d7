#include "core/experiment/thresholds.h"
#include "core/tables/scorecard_table.h"
#include "core/wording/comparison_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace kneepoint::test {
namespace {

struct Variant {
    QString label;
    /// Requests a second. It fails the rest.
    double capacity = 1000;
    double p95 = 10;
    double cpuMs = 1;
    QList<int> levels{100, 200, 400, 800};
};

Comparison compareVariants(const QList<Variant>& variants) {
    QList<RunRecord> runs;
    for (const Variant& variant : variants) {
        RunRecord& run = runs.emplace_back(emptyRun(LevelUnit::Rate));
        run.id = runs.size();
        run.label = variant.label;
        run.outline.thresholds = limitsFromJson({{"error_percent", 1}});
        for (const int level : variant.levels) {
            const double served = std::min<double>(level, variant.capacity);
            const double failed = 100 * (1 - served / level);
            addStage(run, level,
                     {{metric::requests, 10 * level},
                      {metric::throughput, served},
                      {metric::units, served},
                      {metric::p95, variant.p95},
                      {metric::errorPercent, failed},
                      {metric::failedPercent, failed}},
                     {{metric::cpuMean, served * variant.cpuMs / 1000}});
        }
    }
    return compareRuns(runs);
}

QString headlineFor(const QList<Variant>& variants) {
    return headlineOf(compareVariants(variants));
}

std::optional<Change> changeBetween(Metric metric, const Figures& before, const Figures& after) {
    QList<RunRecord> runs{emptyRun(LevelUnit::Connections), emptyRun(LevelUnit::Connections)};
    addStage(runs[0], 10, before);
    addStage(runs[1], 10, after);
    const QList<Difference> differences = compareRuns(runs).differences;
    return std::ranges::find(differences, metric, &Difference::metric)->change;
}

class ScorecardTest : public QObject {
    Q_OBJECT

private slots:
    void runsWithoutAP95AreRankedByTheLatencyThatTheyHave() {
        const Comparison comparison = compareRuns({imported("connections,rps,p99_ms\n10,100,90\n20,200,95\n"),
                                                   imported("connections,rps,p99_ms\n10,100,10\n20,200,11\n")});
        QVERIFY(comparison.scorecards[0].win);
        QCOMPARE(comparison.scorecards[0].win->better, 1);
    }

    void theRunThatHoldsMostWinsInAnyOrder() {
        QList<Variant> variants{{"a", 150, 5, 0.5}, {"b", 250}, {"c", 450, 50, 2}};
        do {
            const Comparison comparison = compareVariants(variants);
            QStringList ranking;
            for (const Score& score : comparison.scorecards.first().scores) {
                ranking << QString::number(*score.rank) + comparison.runs[score.run].label;
            }
            QCOMPARE(ranking, (QStringList{"1c", "2b", "3a"}));
            VERIFY_CONTAINS(headlineOf(comparison), "c is best: it holds 400 requests/s, and #");
        } while (std::ranges::next_permutation(variants, {}, &Variant::label).found);
    }

    void withinOneBracketWhatWasDeliveredDecides() {
        QCOMPARE(headlineFor({{"old", 210}, {"new", 390}}),
                 "#2 new is best: throughput 390 per s against 210 in #1 old, at 800 requests/s.");
    }

    void withEqualCapacityARunMustBeWorseInNothing() {
        QCOMPARE(headlineFor({{"slow", 1000, 816}, {"fast", 1000, 37}}),
                 "#2 fast is best: p95 37 ms against 816 in #1 slow, at 800 requests/s.");
        const QString headline = headlineFor({{"lean", 1000, 816}, {"fast", 1000, 37, 3}});
        VERIFY_CONTAINS(headline, "No run is best in everything. #1 lean has CPU per unit of work 1 ms against 3");
        VERIFY_CONTAINS(headline, "#2 fast has p95 37 ms against 816");
    }

    void withoutAWinnerItSaysWhatWouldDecide() {
        QCOMPARE(headlineFor({{"a"}, {"b", 1000, 12, 1.05}}),
                 "No run is clearly best. Raise the load until every run degrades.");
        QCOMPARE(headlineFor({{"a", 300}, {"b", 320}, {"c", 120}}),
                 "None of the leading runs is clearly best: #1 a, #2 b. Narrow the knees with levels in between.");
        QCOMPARE(headlineFor({{"a"}, {.label = "b", .levels = {150, 300}}}),
                 "No run is clearly best. Run them at the same levels.");
        QCOMPARE(headlineFor({{"a", 50}, {"b", 55}}),
                 "No run is clearly best. Add lower levels, until every run passes one.");
        // One stage with 2 % of failures may be chance, but the run that had it is not best for its lower CPU.
        QCOMPARE(headlineFor({{"a", 1000, 10, 2}, {"b", 784}}), "No run is clearly best. Run each level three times.");
    }

    void aLeadInCpuThatMayBeNoiseIsNamed() {
        VERIFY_CONTAINS(headlineFor({{"new", 1000, 10, 1.24}, {"old"}}),
                        "#2 old may be the cheaper one: CPU per unit of work 1 ms against 1.24 in #1 new, at 800 "
                        "requests/s. Only repeats");
    }

    void runsWithOtherLevelsCompareByTheirKnees() {
        VERIFY_CONTAINS(headlineFor({{"a", 150}, {.label = "b", .levels = {150, 300}}}), "#2 b is best: it holds 300");
    }

    void anUntrustedRunIsNotRanked() {
        QList<RunRecord> runs = compareVariants({{"a", 150}, {"b", 450}, {"c"}}).runs;
        for (StageResult& stage : runs[2].stages) {
            stage.complete = false;
        }
        VERIFY_CONTAINS(headlineOf(compareRuns(runs)), "#2 b is best of those that can be ranked");
        QVERIFY(!compareRuns(runs).scorecards.first().scores.last().rank);
        VERIFY_CONTAINS(headlineOf(compareRuns(runs.mid(1))), "Too few of the runs have a trusted stage");
    }

    void theRowsHoldEachRunsFiguresAtTheCommonLevel() {
        QList<RunRecord> runs = compareVariants({{"a", 250, 12, 2}, {"b", 1000, 9}}).runs;
        runs[0].experimentText = runs[1].experimentText = "[stages]\nduration = '10s'\n";
        runs[1].overrides = {{"stages.duration", "60s"}};
        const Comparison comparison = compareRuns(runs);
        const QJsonValue card = scorecardsToJson(comparison).first();
        QCOMPARE(card["best"], 2);
        QCOMPARE(card["common_level"], 200);
        QCOMPARE(card["rows"][1]["peak_throughput"], 250);
        QCOMPARE(card["rows"][1]["cpu_ms_per_unit"], 2);
        QCOMPARE(card["rows"][1]["thresholds_met"], 0);
        VERIFY_CONTAINS(toCsv(scorecardTable(comparison)), "1,#2 b,at least 800 requests/s,,,800,200,9,1,");
        VERIFY_CONTAINS(toCsv(scorecardTable(comparison)), "2,#1 a,200 requests/s,400,");
        QCOMPARE(scorecardTable(comparison).rows.first().last().text.text(), "stages.duration = 60s");
    }

    void singleStagesShowALargeDifferenceThatRestsOnEnoughRequests() {
        const auto change = [](Metric metric, double before, double after, double requests) {
            return changeName(changeBetween(metric, {{metric, before}, {metric::requests, requests}},
                                            {{metric, after}, {metric::requests, requests}})
                                  .value());
        };
        QCOMPARE(change(metric::p95, 816, 37, 1000), "lower");
        QCOMPARE(change(metric::p95, 816, 37, 40), "noise_unknown");
        QCOMPARE(change(metric::p95, 1, 8, 1000), "noise_unknown");
        QCOMPARE(change(metric::throughput, 196, 340, 1000), "higher");
        QCOMPARE(change(metric::throughput, 8, 12, 50), "noise_unknown");
        QCOMPARE(change(metric::failedPercent, 0, 33, 1000), "higher");
        QCOMPARE(change(metric::failedPercent, 0, 10, 10), "noise_unknown");
    }
};

KNEEPOINT_SUITE(ScorecardTest);

} // namespace
} // namespace kneepoint::test

#include "scorecard_test.moc"
