#pragma once

#include "core/analysis/difference.h"
#include "core/analysis/findings.h"

namespace kneepoint {

/// One way in which a run clearly did better than another.
struct Advantage {
    /// Among the compared runs.
    qsizetype better = 0;
    qsizetype worse = 0;
    /// Empty if it holds a level at which the other has degraded.
    std::optional<Metric> metric{};
    int level = 0;
    /// Without a metric, the level that the one holds and the first bad level of the other.
    double own = 0;
    /// Empty if the other waited in vain, as for a recovery.
    std::optional<double> others{};
};

struct Score {
    /// Among the compared runs, and among that run's curves.
    qsizetype run = 0;
    qsizetype curve = 0;
    /// One more than the number of runs that beat it. Empty without a trusted stage.
    std::optional<int> rank{};
};

/// The runs' curves of one turn, ranked.
struct Scorecard {
    /// What would tell the leading runs apart.
    enum class Missing {
        Nothing,
        TrustedStages,
        SameThresholds,
        CommonLevel,
        LowerLevels,
        HigherLevels,
        NarrowerKnees,
        Repeats
    };

    QString turn{};
    LevelUnit unit = LevelUnit::Plain;
    /// The best first.
    QList<Score> scores{};
    /// The highest level that all ranked runs measured and hold.
    std::optional<int> commonLevel{};
    /// Why the first beats the second, if it beats all others.
    std::optional<Advantage> win{};
    /// Otherwise, where each of the first two is better than the other.
    std::optional<std::pair<Advantage, Advantage>> tradeOff{};
    Missing missing = Missing::Nothing;
};

/// Whether a threshold aborts, and where it stands in the file, does not move a knee.
bool judgeAlike(QList<Threshold> first, QList<Threshold> second);

/// One for each of the first run's curves that another run has too.
QList<Scorecard> scorecardsOf(const QList<Findings>& runs);

} // namespace kneepoint
