#pragma once

#include "core/analysis/findings.h"

namespace kneepoint {

/// What one run showed the target to carry, in units of work.
struct Capacity {
    /// At the best healthy level.
    double held = 0;
    /// What it delivered once it was full, if that was seen and is more.
    double ceiling = 0;
    /// The load at the first bad level; empty without a knee.
    std::optional<double> tooMuch{};
};

/// Empty if no healthy level measured its work.
std::optional<Capacity> capacityOf(const CurveFindings& findings);

/// The level that asks for that much work, judged by the healthy levels.
int levelOffering(const CurveFindings& findings, double units);

/// The cores that a probe's target was allowed: its quota, its pinned cores or its machine's. An empty `probe` is the
/// one that used most.
std::optional<double> coresGiven(const RunRecord& run, const CurveFindings& findings, QString probe = {});

[[nodiscard]] bool isShortOfCores(const std::optional<Bottleneck>& bottleneck);

/// How capacity follows the target's size, in cores or replicas.
struct ScalingCurve {
    enum class Estimate { Low, Safe, High };

    struct Point {
        double size = 0;
        Capacity capacity{};
        qint64 run = 0;
    };

    /// By rising size.
    QList<Point> points{};
    /// Amdahl's share of the work that does not spread, for sizes beyond the last point. At 1 they gain nothing.
    double serialShare = 1;
    /// Sizes beyond this gain nothing either.
    std::optional<double> largestUsefulSize{};
    /// False where the rows' usable cores leave the headroom already.
    bool leavesHeadroom = true;

    /// From the origin. The high estimate is empty if a run had no knee.
    [[nodiscard]] QList<QPointF> line(Estimate estimate, double headroom) const;
    [[nodiscard]] std::optional<double> at(double size, Estimate estimate, double headroom) const;
    /// The least size that carries that many times what the first point does; empty if none does.
    [[nodiscard]] std::optional<double> sizeFor(double factor, double headroom) const;
};

/// One run's own curve: in proportion to the cores if it ran out of those, and otherwise flat.
ScalingCurve scalingOf(const RunRecord& run, const CurveFindings& findings, const Capacity& capacity, bool scales);

enum class ScaledBy { Cores, Replicas };
constexpr EnumNames<ScaledBy, 2> scaledByName{{"cores", "replicas"}};

struct MeasuredScaling {
    ScaledBy by = ScaledBy::Cores;
    ScalingCurve curve{};
};

/// `findings` has one curve for each run. Throws InputError unless the runs differ in cores or replicas.
MeasuredScaling measureScaling(const QList<RunRecord>& runs, const QList<CurveFindings>& findings,
                               const QString& probe);

} // namespace kneepoint
