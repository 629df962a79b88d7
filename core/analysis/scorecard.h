#pragma once

#include "core/analysis/difference.h"
#include "core/analysis/findings.h"

namespace kneepoint {

/// One way in which a run clearly did better than another.
struct Advantage {
    /// These two are indices into the compared runs.
    qsizetype better = 0;
    qsizetype worse = 0;
    /// Empty if the advantage is that the better run holds a level at which the other has degraded.
    std::optional<Metric> metric{};
    int level = 0;
    /// These are the two runs' figures. Without a metric, they are the better run's highest healthy level and the
    /// other's first bad level.
    double own = 0;
    /// Empty if the other run never recovered, or its clients never reconnected.
    std::optional<double> others{};
};

struct Score {
    /// These are indices into the compared runs, and into that run's curves.
    qsizetype run = 0;
    qsizetype curve = 0;
    /// The rank is one more than the number of runs that beat this one. It is empty for a run without a conclusion.
    std::optional<int> rank{};
};

/// Ranks the runs by their matching curves. If workloads took turns, each has its own scorecard.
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
    /// The best run comes first.
    QList<Score> scores{};
    /// The highest level that all ranked runs measured and hold.
    std::optional<int> commonLevel{};
    /// Why the first run beats the second. It is set only if the first beats all the others.
    std::optional<Advantage> win{};
    /// If no run wins, this holds one advantage for each of two leading runs.
    std::optional<std::pair<Advantage, Advantage>> tradeOff{};
    /// If no run wins, this is a lead in CPU that would decide, if repeats showed that it is not noise.
    std::optional<Advantage> unprovenLead{};
    Missing missing = Missing::Nothing;
};

/// Whether two lists of thresholds are equivalent. Their order and `aborts` are ignored, since neither moves a knee.
bool judgeAlike(QList<Threshold> first, QList<Threshold> second);

/// Returns a scorecard for each of the first run's curves that another run has too.
QList<Scorecard> scorecardsOf(const QList<Findings>& runs);

} // namespace kneepoint
