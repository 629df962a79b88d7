#include "core/analysis/knee.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic_curves.h"

namespace kneepoint::test {
namespace {

constexpr int curvesOfEachKind = 500;

using Family = SyntheticCurves::Family;
using MakeRun = std::function<RunRecord(SyntheticCurves&, const QList<int>& levels, double capacity)>;

MakeRun usersWhoWait(const Family& family) {
    return [family](SyntheticCurves& curves, const QList<int>& levels, double capacity) {
        RunRecord run = emptyRun(LevelUnit::Connections);
        const QList<SyntheticCurves::Point> points = curves.measure(family, levels, capacity);
        for (qsizetype index = 0; index < levels.size(); ++index) {
            const auto [throughput, p50, p95] = points[index];
            addStage(
                run, levels[index],
                {{metric::throughput, throughput}, {metric::units, throughput}, {metric::p50, p50}, {metric::p95, p95}},
                {{metric::cpuMean, curves.noisy(0.1 + 4 * std::min(1.0, levels[index] / capacity))}});
        }
        return run;
    };
}

RunRecord setRate(SyntheticCurves& curves, const QList<int>& levels, double capacity) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    const double serviceMs = curves.between(2, 100);
    for (const int level : levels) {
        const double load = level / capacity;
        const double throughput = curves.noisy(std::min<double>(level, capacity));
        const double waitMs =
            serviceMs * (1 + std::pow(std::min(load, 1.0), 8) * 3) + 5000 * std::max(0.0, 1 - 1 / load);
        addStage(run, level,
                 {{metric::throughput, throughput},
                  {metric::units, throughput},
                  {metric::p50, curves.noisy(waitMs)},
                  {metric::p95, curves.noisy(2 * waitMs)},
                  {metric::failedPercent, curves.noisy(0.1)}},
                 {{metric::cpuMean, curves.noisy(0.1 + 4 * std::min(1.0, load))}});
    }
    return run;
}

RunRecord media(SyntheticCurves& curves, const QList<int>& levels, double capacity) {
    RunRecord run = emptyRun(LevelUnit::Room, WorkUnit::Tracks);
    const double delayMs = curves.between(2, 100);
    for (const int level : levels) {
        const double excess = std::max(0.0, 1 - capacity / level);
        addStage(run, level,
                 {{metric::units, 2.0 * level * level},
                  {metric::lossPercent, curves.noisy(0.05 + 30 * excess)},
                  {metric::p95, curves.noisy(delayMs + 300 * excess)}},
                 {{metric::cpuMean, curves.noisy(0.1 + 4 * std::min(1.0, std::pow(level / capacity, 2)))}});
    }
    return run;
}

RunRecord costAlone(SyntheticCurves& curves, const QList<int>& levels, double capacity) {
    RunRecord run = emptyRun(LevelUnit::Room, WorkUnit::Tracks);
    for (const int level : levels) {
        const double tracks = 2.0 * level * level;
        addStage(run, level, {{metric::units, tracks}},
                 {{metric::cpuMean, curves.noisy((0.3 + 0.002 * tracks) * (level > capacity ? 2.5 : 1))}});
    }
    return run;
}

/// The percent of knees that were found within one stage, and of curves without a knee in which one was.
std::pair<double, double> score(const MakeRun& make, SyntheticCurves::Levels kind) {
    SyntheticCurves curves;
    int found = 0;
    int invented = 0;
    const int rounds = kind == SyntheticCurves::Levels::Fine ? curvesOfEachKind / 2 : curvesOfEachKind;
    for (int round = 0; round < rounds; ++round) {
        const SyntheticCurves::Plan plan = curves.plan(kind);
        const auto kneeAt = [&](double capacity) {
            return findKnee(curvesOf(make(curves, plan.levels, capacity))[0]).firstBad;
        };
        const auto reported = kneeAt(plan.capacity);
        found += reported && std::abs(plan.levels.indexOf(*reported) - plan.firstBad) <= 1 ? 1 : 0;
        invented += kneeAt(plan.levels.last() * curves.between(1.3, 10)) ? 1 : 0;
    }
    return {100.0 * found / rounds, 100.0 * invented / rounds};
}

class SyntheticKneeTest : public QObject {
    Q_OBJECT

    static void verify(const char* name, const MakeRun& make, double leastFound = 95,
                       SyntheticCurves::Levels kind = {}) {
        const auto [found, invented] = score(make, kind);
        qInfo("%s: %.1f %% of knees within one stage, %.1f %% false knees", name, found, invented);
        QVERIFY(found >= leastFound);
        QVERIFY(invented <= 2);
    }
    static void verify(const Family& family) { verify(family.name, usersWhoWait(family), 95, family.levels); }

    using enum SyntheticCurves::Model;
    using enum SyntheticCurves::Noise;
    using enum SyntheticCurves::Levels;

private slots:
    void usersWhoWaitForReplies() {
        verify({"independent noise"});
        verify({"one noise", Rounded, Tied});
        verify({"a cold first stage", Rounded, Tied, Usual, true});
        verify({"heavy-tailed noise", Rounded, HeavyTailed});
        verify({"a late plateau", Rounded, Independent, LatePlateau});
        verify({"fine levels", Rounded, Independent, Fine});
        verify({"bimodal noise", Rounded, Bimodal});
    }

    void otherLoads() {
        verify("a set rate", setRate);
        verify("media", media);
        // A large base cost hides a jump in the first few levels.
        verify("cost alone", costAlone, 85);
    }

    void familiesThatNothingWasTunedOn() {
        verify({"thinking users at one server", Repairman, Tied});
        verify({"falling throughput", Retrograde, Tied});
        verify({"drifting noise", Rounded, Drifting});
    }
};

KNEEPOINT_SUITE(SyntheticKneeTest);

} // namespace
} // namespace kneepoint::test

#include "synthetic_knee_test.moc"
