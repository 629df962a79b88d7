#pragma once

#include "core/analysis/findings.h"

namespace kneepoint {

/// What one run showed the target to carry, in units of work.
struct Capacity {
    /// The most work that the target did at a healthy level.
    double held = 0;
    /// What the target delivered once it was saturated, if that was seen and exceeds `held`. Otherwise it equals
    /// `held`.
    double ceiling = 0;
    /// The most that the capacity can be, judging by the first bad level. It is empty without a knee.
    std::optional<double> tooMuch{};

    [[nodiscard]] double safe(double headroom) const { return std::min(held, ceiling * headroom); }
};

/// Empty if no healthy level measured its work.
std::optional<Capacity> capacityOf(const CurveFindings& findings);

/// The level that asks for that much work, judged by the healthy levels.
int levelOffering(const CurveFindings& findings, double units);

/// The cores that a probe's target was allowed: its quota, its pinned cores or its machine's. An empty `probe` means
/// the probe that used the most CPU.
std::optional<double> coresGiven(const RunRecord& run, const CurveFindings& findings, QString probe = {});

[[nodiscard]] bool isShortOfCores(const std::optional<Bottleneck>& bottleneck);
/// Whether all instances would wait for the same thing, so that adding some adds nothing.
[[nodiscard]] bool isShared(const std::optional<Bottleneck>& bottleneck);

/// How capacity follows the target's size, in cores or replicas.
struct ScalingCurve {
    enum class Estimate { Low, Safe, High };

    struct Point {
        double size = 0;
        Capacity capacity{};
        qint64 run = 0;
    };

    /// The points are sorted by rising size.
    QList<Point> points{};
    /// The serial fraction in Amdahl's law, used for sizes beyond the last point. At 1, larger sizes gain nothing.
    double serialShare = 1;
    /// Capacity stops growing at this size.
    std::optional<double> largestUsefulSize{};
    /// Whether the curve applies the headroom itself. It is false where a row's usable cores already allow for it.
    bool leavesHeadroom = true;

    /// Returns capacity against size, starting at the origin. The high estimate is empty if a run had no knee.
    [[nodiscard]] QList<QPointF> line(Estimate estimate, double headroom) const;
    [[nodiscard]] std::optional<double> at(double size, Estimate estimate, double headroom) const;
    /// Returns the smallest size that carries `factor` times as much as the first point, or nothing if no size does.
    [[nodiscard]] std::optional<double> sizeFor(double factor, double headroom) const;
};

/// Builds the curve from a single run. It is proportional to the cores if the target ran out of them, and otherwise
/// flat.
ScalingCurve scalingOf(const RunRecord& run, const CurveFindings& findings, const Capacity& capacity, bool scales);

enum class ScaledBy { Cores, Replicas };
constexpr EnumNames<ScaledBy, 2> scaledByName{{"cores", "replicas"}};

struct MeasuredScaling {
    ScaledBy by = ScaledBy::Cores;
    ScalingCurve curve{};
    /// The largest run met a limit that all instances share.
    bool endsAtSharedLimit = false;
};

/// `findings` has one curve for each run. Throws InputError unless the runs differ in cores or replicas.
MeasuredScaling measureScaling(const QList<RunRecord>& runs, const QList<CurveFindings>& findings, const QString& probe,
                               double headroom);

} // namespace kneepoint
