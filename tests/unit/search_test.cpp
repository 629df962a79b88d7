#include "core/analysis/knee.h"
#include "core/analysis/search.h"
#include "core/experiment/thresholds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

struct Searched {
    Knee knee;
    qsizetype stages;
    QString failure;
};

/// Searches a server that turns away whatever exceeds its capacity. `disturb` may spoil any stage.
Searched search(
    double capacity, const std::function<void(StageResult&)>& disturb = [](StageResult&) {}) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    run.outline.thresholds = limitsFromJson({{"error_percent", 1}, {"p95_ms", 100}});
    for (;;) {
        const Curve curve = curvesOf(run).value(0);
        const SearchStep step = nextSearchStep({10, 5000, 10}, curve, 2);
        if (!step.level) {
            return {findKnee(curve), run.stages.size(), step.failure};
        }
        const double served = std::min<double>(*step.level, capacity);
        disturb(addStage(run, *step.level,
                         {{metric::throughput, served},
                          {metric::failedPercent, 100 * (1 - served / *step.level)},
                          {metric::p95, 5}}));
    }
}

bool brackets(const Knee& knee, double capacity) {
    // The limit tolerates 1 % of failures, which moves the edge up by as much.
    const double edge = capacity / 0.99;
    return knee.lastGood && knee.firstBad && *knee.lastGood <= edge && *knee.firstBad > edge &&
           *knee.firstBad <= std::max(*knee.lastGood * 1.1, *knee.lastGood + 1.0);
}

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void bracketsAnyCapacityInTenStages() {
        std::mt19937 random(4);
        for (int round = 0; round < 200; ++round) {
            const double capacity = 12 * std::pow(350, std::uniform_real_distribution<>()(random));
            const Searched result = search(capacity);
            QVERIFY2(brackets(result.knee, capacity) && result.stages <= 10,
                     qPrintable(QString("%1 took %2").arg(capacity).arg(result.stages)));
        }
    }

    void oneNoisyStageDoesNotMisleadIt() {
        for (int spoiled = 0; spoiled < 9; ++spoiled) {
            for (const double failed : {0.0, 30.0}) {
                const Searched result = search(700, [&](StageResult& stage) {
                    if (stage.header.index == spoiled) {
                        stage.workloads["load"].figures.set(metric::failedPercent, failed);
                    }
                });
                QVERIFY2(brackets(result.knee, 700), qPrintable(QString("stage %1 at %2 %").arg(spoiled).arg(failed)));
            }
        }
    }

    void saysWhenTheKneeIsOutsideItsRange() {
        const Knee above = search(9000).knee;
        QVERIFY(above.lastGood == 5000 && !above.firstBad);
        const Knee below = search(3).knee;
        QVERIFY(!below.lastGood && below.firstBad == 10);
    }

    void theGeneratorsLimitIsNotTheTargetsKnee() {
        const Searched result = search(4000, [](StageResult& stage) {
            stage.workloads["load"].figures.set(metric::workerBusy, stage.header.level / 10.0);
        });
        QVERIFY(!result.knee.firstBad);
        VERIFY_NEAR(*result.knee.lastGood, 860, 45);
        VERIFY_CONTAINS(result.failure, "could be trusted");
    }
};

KNEEPOINT_SUITE(SearchTest);

} // namespace
} // namespace kneepoint::test

#include "search_test.moc"
