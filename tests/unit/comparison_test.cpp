#include "core/experiment/thresholds.h"
#include "core/wording/comparison_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

RunRecord repeatsOf(const QList<double>& latencies) {
    RunRecord run = emptyRun(LevelUnit::Connections);
    for (const double p95 : latencies) {
        addStage(run, 10, {{metric::p95, p95}});
    }
    return run;
}

Difference differenceOf(const RunRecord& baseline, const RunRecord& other) {
    return compareRuns({baseline, other}).differences.value(0);
}

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void singleRunsCannotShowADifference() {
        const Difference difference = differenceOf(repeatsOf({2.87}), repeatsOf({3.36}));
        QVERIFY(difference.change == Change::NoiseUnknown && !difference.margin);
        VERIFY_NEAR(*difference.percent, 17.07, 0.01);
    }

    void repeatsGiveWelchsInterval() {
        // Each has a variance of 1, so there are 4 degrees of freedom, for which t is 2.776.
        const Difference clear = differenceOf(repeatsOf({9, 10, 11}), repeatsOf({14, 15, 16}));
        VERIFY_NEAR(*clear.margin, 2.776 * std::sqrt(2.0 / 3), 0.001);
        VERIFY_NEAR(*clear.baseline->margin, 4.303 / std::sqrt(3.0), 0.001);
        QVERIFY(clear.change == Change::Higher);
        QVERIFY(differenceOf(repeatsOf({9, 10, 11}), repeatsOf({11, 12, 13})).change == Change::NoClearDifference);
    }

    void anUntrustedStageIsNotCompared() {
        RunRecord spoiled = repeatsOf({90});
        spoiled.stages[0].complete = false;
        const Difference difference = differenceOf(repeatsOf({10}), spoiled);
        QVERIFY(difference.other && !difference.other->trusted && !difference.amount);
    }

    void tellsHowTheKneeMoved() {
        const Comparison comparison = compareRuns({imported("level,loss_percent\n10,0\n20,5\n30,9\n40,20\n"),
                                                   imported("level,loss_percent\n10,0\n20,0\n30,0\n40,7\n")});
        VERIFY_CONTAINS(conclusionOf(comparison), "The knee moved up.");
        VERIFY_CONTAINS(conclusionOf(comparison), "holds level 30 and degrades at level 40");
    }

    void oneStageDoesNotMoveAKnee() {
        VERIFY_CONTAINS(conclusionOf(compareRuns({imported("level,loss_percent\n10,0\n20,0\n"),
                                                  imported("level,loss_percent\n10,0\n20,5\n")})),
                        "may have moved down");
    }

    void anotherLimitIsNotAnotherKnee() {
        RunRecord strict = repeatsOf({200});
        strict.outline.thresholds = limitsFromJson({{"p95_ms", 100}});
        VERIFY_CONTAINS(conclusionOf(compareRuns({strict, repeatsOf({200})})), "The thresholds differ");
    }

    void namesTheStepThatSlowedAndTheCpuThatRose() {
        const auto shop = [](double checkoutMs, double cores) {
            RunRecord run = emptyRun(LevelUnit::Rate);
            addStage(run, 100, {{metric::units, 100}}, {{metric::cpuMean, cores}}).workloads["load"].steps = {
                {1, "search", {{metric::requests, 90}, {metric::p95, 10}}},
                {2, "checkout", {{metric::requests, 10}, {metric::p95, checkoutMs}}}};
            return run;
        };
        const Comparison comparison = compareRuns({shop(400, 0.1), shop(900, 0.12)});
        VERIFY_CONTAINS(conclusionOf(comparison),
                        "CPU per unit of work is 20 % higher: 1.2 ms against 1, on average over the healthy levels. "
                        "Only checkout slowed: p95 from 400 to 900 ms.");
        QCOMPARE(std::ranges::find(comparison.differences, "checkout", &Difference::step)->amount, 500);
        QCOMPARE(join(detailsOf(compareRuns({shop(400, 0.1), shop(440, 0.105)})), " ").text(),
                 "The runs do not show that the knee moved. #1 made up holds at least 100 requests/s; #1 made up holds "
                 "at least "
                 "100 requests/s.");
    }

    void listsInputsAndHostsThatDiffer() {
        RunRecord first = repeatsOf({10});
        first.experimentText = "name = 'a'\n[stages]\nduration = '10s'\nlevels = [10]\n";
        RunRecord second = first;
        second.overrides = {{"stages.duration", "60s"}};
        second.host["cores"] = 16;
        const Comparison comparison = compareRuns({first, second});
        QCOMPARE(comparison.inputs.size(), 2);
        QCOMPARE(comparison.inputs[0].values + comparison.inputs[1].values, (QStringList{"8", "16", "10s", "60s"}));
        VERIFY_CONTAINS(join(caveatsOf(comparison), " "), "different");
    }

    void everyEntryOfAListWithoutNamesIsCompared() {
        QList<RunRecord> runs{repeatsOf({10}), repeatsOf({10})};
        const QString text = "[stages]\nprofile = [{ level = %1 }, { level = 5 }]\n"
                             "[[threshold]]\nmetric = 'p99_ms'\nmax = %1\n[[threshold]]\nmetric = 'p50_ms'\nmax = 5\n";
        runs[0].experimentText = text.arg(100);
        runs[1].experimentText = text.arg(300);
        QStringList keys;
        std::ranges::transform(compareRuns(runs).inputs, std::back_inserter(keys), &InputDifference::key);
        QCOMPARE(keys, (QStringList{"stages.profile.1.level", "threshold.p99_ms.max"}));
    }
};

KNEEPOINT_SUITE(ComparisonTest);

} // namespace
} // namespace kneepoint::test

#include "comparison_test.moc"
