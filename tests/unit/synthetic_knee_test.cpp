#include "core/analysis/knee.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

using enum Metric;

constexpr int curvesOfEachKind = 500;

/// Curves from queueing models that know nothing of the detector, with 5 % Gaussian noise on every figure.
class Curves {
public:
    enum Family { ClosedLoop, OpenLoop, Media, CostOnly };

    /// `capacity` is the level at which the system saturates.
    RunRecord make(Family family, const QList<int>& levels, double capacity) {
        const std::array units{LevelUnit::Connections, LevelUnit::Rate, LevelUnit::Room, LevelUnit::Room};
        RunRecord run = emptyRun(units.at(family), family < Media ? WorkUnit::Requests : WorkUnit::Tracks);
        m_serviceMs = between(2, 100);
        m_sharpness = between(3, 12);
        for (const int level : levels) {
            const auto [workload, cores] = measure(family, level, level / capacity);
            addStage(run, level, workload, {{CpuMean, noisy(cores)}});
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
        if (family == ClosedLoop) {
            const double throughput = noisy(level * served * 1000 / m_serviceMs);
            return {{{Throughput, throughput},
                     {Units, throughput},
                     {P50, noisy(m_serviceMs / served)},
                     {P95, noisy(2 * m_serviceMs / served)}},
                    cores};
        }
        if (family == OpenLoop) {
            const double throughput = noisy(level * (1 - excess));
            const double waitMs = m_serviceMs * (1 + std::pow(std::min(load, 1.0), 8) * 3) + 5000 * excess;
            return {{{Throughput, throughput},
                     {Units, throughput},
                     {P50, noisy(waitMs)},
                     {P95, noisy(2 * waitMs)},
                     {FailedPercent, noisy(0.1)}},
                    cores};
        }
        if (family == Media) {
            return {
                {{Units, tracks}, {LossPercent, noisy(0.05 + 30 * excess)}, {P95, noisy(m_serviceMs + 300 * excess)}},
                0.1 + 4 * std::min(1.0, load * load)};
        }
        return {{{Units, tracks}}, (0.3 + 0.002 * tracks) * (load > 1 ? 2.5 : 1)};
    }

    std::mt19937 m_random{3};
    double m_serviceMs = 0;
    double m_sharpness = 0;
};

class SyntheticKneeTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheKneeAndInventsNone_data() {
        QTest::addColumn<int>("family");
        QTest::newRow("closed loop") << int{Curves::ClosedLoop};
        QTest::newRow("open loop") << int{Curves::OpenLoop};
        QTest::newRow("media") << int{Curves::Media};
        QTest::newRow("cost only") << int{Curves::CostOnly};
    }

    void findsTheKneeAndInventsNone() {
        QFETCH(int, family);
        Curves curves;
        int found = 0;
        int invented = 0;
        for (int round = 0; round < curvesOfEachKind; ++round) {
            const QList<int> levels = curves.levels();
            const auto kneeAt = [&](double capacity) {
                return findKnee(curvesOf(curves.make(static_cast<Curves::Family>(family), levels, capacity))[0])
                    .firstBad;
            };
            // At least two stages lie on either side of the true knee.
            const auto firstBad = static_cast<qsizetype>(curves.between(2, static_cast<double>(levels.size() - 1)));
            const auto reported = kneeAt(curves.between(levels[firstBad - 1], levels[firstBad]));
            found += reported && std::abs(levels.indexOf(*reported) - firstBad) <= 1 ? 1 : 0;
            invented += kneeAt(levels.last() * curves.between(1.3, 10)) ? 1 : 0;
        }
        qInfo("of %d curves each: %d knees within one stage, %d false knees", curvesOfEachKind, found, invented);
        QVERIFY(found >= curvesOfEachKind * 95 / 100);
        QVERIFY(invented <= curvesOfEachKind * 2 / 100);
    }
};

KNEEPOINT_SUITE(SyntheticKneeTest);

} // namespace
} // namespace kneepoint::test

#include "synthetic_knee_test.moc"
