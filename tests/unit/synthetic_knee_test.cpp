#include "core/analysis/knee.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

constexpr int curvesOfEachKind = 1000;

/// Curves from queueing models that know nothing of the detector, with 5 % Gaussian noise on every figure.
class Curves {
public:
    /// In `TiedClosedLoop` throughput and latency share one noise, as Little's law makes them do in a real test.
    enum Family { ClosedLoop, TiedClosedLoop, OpenLoop, Media, CostOnly };

    /// `capacity` is the level at which the system saturates.
    RunRecord make(Family family, const QList<int>& levels, double capacity) {
        const std::array units{LevelUnit::Connections, LevelUnit::Connections, LevelUnit::Rate, LevelUnit::Room,
                               LevelUnit::Room};
        RunRecord run = emptyRun(units.at(family), family < Media ? WorkUnit::Requests : WorkUnit::Tracks);
        m_serviceMs = between(2, 100);
        m_sharpness = between(3, 12);
        for (const int level : levels) {
            const auto [workload, cores] = measure(family, level, level / capacity);
            addStage(run, level, workload, {{metric::cpuMean, noisy(cores)}});
        }
        return run;
    }

    /// Six to twelve levels, in equal steps or growing by a factor.
    QList<int> levels() {
        const double first = std::round(between(4, 20));
        const double factor = between(1.4, 2.2);
        const bool linear = between(0, 1) < 0.5;
        QList<int> levels(static_cast<int>(between(6, 13)));
        for (int index = 0; index < levels.size(); ++index) {
            levels[index] = static_cast<int>(first * (linear ? index + 1 : std::pow(factor, index)));
        }
        return levels;
    }

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }

private:
    double noisy(double value) { return value * std::normal_distribution(1.0, 0.05)(m_random); }

    std::pair<Figures, double> measure(Family family, double level, double load) {
        // The share of the ideal throughput that is reached: a rounded corner at a load of one.
        const double served = std::pow(1 + std::pow(load, m_sharpness), -1 / m_sharpness);
        const double excess = std::max(0.0, 1 - 1 / load);
        const double cores = 0.1 + 4 * load * served;
        const double tracks = 2 * level * level;
        if (family <= TiedClosedLoop) {
            const double throughput = noisy(level * served * 1000 / m_serviceMs);
            const double p50 = family == ClosedLoop ? noisy(m_serviceMs / served) : level * 1000 / throughput;
            return {{{metric::throughput, throughput},
                     {metric::units, throughput},
                     {metric::p50, p50},
                     {metric::p95, noisy(2 * p50)}},
                    cores};
        }
        if (family == OpenLoop) {
            const double throughput = noisy(level * (1 - excess));
            const double waitMs = m_serviceMs * (1 + std::pow(std::min(load, 1.0), 8) * 3) + 5000 * excess;
            return {{{metric::throughput, throughput},
                     {metric::units, throughput},
                     {metric::p50, noisy(waitMs)},
                     {metric::p95, noisy(2 * waitMs)},
                     {metric::failedPercent, noisy(0.1)}},
                    cores};
        }
        if (family == Media) {
            return {{{metric::units, tracks},
                     {metric::lossPercent, noisy(0.05 + 30 * excess)},
                     {metric::p95, noisy(m_serviceMs + 300 * excess)}},
                    0.1 + 4 * std::min(1.0, load * load)};
        }
        return {{{metric::units, tracks}}, (0.3 + 0.002 * tracks) * (load > 1 ? 2.5 : 1)};
    }

    std::mt19937 m_random{2026};
    double m_serviceMs = 0;
    double m_sharpness = 0;
};

/// How many knees were found within one stage, and how many in curves that have none.
std::pair<int, int> score(Curves::Family family) {
    Curves curves;
    int found = 0;
    int invented = 0;
    for (int round = 0; round < curvesOfEachKind; ++round) {
        const QList<int> levels = curves.levels();
        const auto kneeAt = [&](double capacity) {
            return findKnee(curvesOf(curves.make(family, levels, capacity))[0]).firstBad;
        };
        // At least two stages lie on either side of the true knee.
        const auto firstBad = static_cast<qsizetype>(curves.between(2, static_cast<double>(levels.size() - 1)));
        const auto reported = kneeAt(curves.between(levels[firstBad - 1], levels[firstBad]));
        found += reported && std::abs(levels.indexOf(*reported) - firstBad) <= 1 ? 1 : 0;
        invented += kneeAt(levels.last() * curves.between(1.3, 10)) ? 1 : 0;
    }
    return {found, invented};
}

class SyntheticKneeTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheKneeAndInventsNone() {
        constexpr std::array names{"closed loop", "closed loop, one noise", "open loop", "media", "cost only"};
        int allFound = 0;
        for (std::size_t family = 0; family < names.size(); ++family) {
            const auto [found, invented] = score(static_cast<Curves::Family>(family));
            qInfo("%s, of %d curves each: %d knees within one stage, %d false knees", names[family], curvesOfEachKind,
                  found, invented);
            QVERIFY(found >= curvesOfEachKind * 85 / 100);
            QVERIFY(invented <= curvesOfEachKind * 2 / 100);
            allFound += found;
        }
        QVERIFY(allFound >= std::ssize(names) * curvesOfEachKind * 95 / 100);
    }
};

KNEEPOINT_SUITE(SyntheticKneeTest);

} // namespace
} // namespace kneepoint::test

#include "synthetic_knee_test.moc"
