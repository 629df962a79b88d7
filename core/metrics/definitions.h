#pragma once

#include "core/common/enum_names.h"
#include "core/metrics/metric.h"

#include <QFlags>
#include <QList>

#include <functional>
#include <optional>

namespace kneepoint {

struct Measurements;

enum class MetricUnit { Count, Percent, Milliseconds, Seconds, PerSecond, MbitPerSecond, Cores, Mebibytes };
/// As a file spells it after a number, in every language.
constexpr EnumNames<MetricUnit, 8> unitSymbol{{"", "%", "ms", "s", "per s", "Mbit/s", "cores", "MiB"}};

/// What a kind of workload measures. `ReportedMedia` is what another program tells of its media once it has ended.
enum class Family { Requests = 1, Streams = 2, Journeys = 4, Media = 8, ReportedMedia = 16, Resources = 32 };
Q_DECLARE_FLAGS(Families, Family)

namespace family {
/// Those that count attempts, each of which succeeds or fails.
constexpr Families attempts{Family::Requests, Family::Streams, Family::Journeys};
constexpr Families media{Family::Media, Family::ReportedMedia};
/// Those that time each reply or packet.
constexpr Families timed = attempts | Family::Media;
constexpr Families workloads = attempts | media;
} // namespace family

/// What tables, charts, verdicts and the gate ask for, instead of naming metrics.
enum class MetricRole {
    /// How long successes took.
    Latency = 1 << 0,
    /// A share that is near zero in a healthy system, so that its rise marks a knee.
    Failure = 1 << 1,
    /// The failures that a limit on errors judges, and those that a limit on loss does.
    Error = 1 << 2,
    Loss = 1 << 3,
    /// One of the causes that `failed_percent` adds up.
    ErrorCause = 1 << 4,
    /// An amount, which adds up over workloads. Of other metrics, the worst counts.
    Work = 1 << 5,
    /// One of the few that sum up a stage.
    Headline = 1 << 6,
    Tabled = 1 << 7,
    /// A line of the main charts against time, or a small chart of its own.
    Charted = 1 << 8,
    Detailed = 1 << 9,
    Compared = 1 << 10,
    /// Each step has it too, or each worker.
    OfSteps = 1 << 11,
    OfWorkers = 1 << 12,
    /// It describes the machine and not the target.
    OfHost = 1 << 13,
    /// A stage has the highest reading of the gauge and not the mean.
    Peak = 1 << 14,
    /// Each client network has it too.
    OfNetworks = 1 << 15,
};
Q_DECLARE_FLAGS(MetricRoles, MetricRole)

enum class Direction { Higher, Lower };

/// Gives nothing for a figure that was not measured.
using Derive = std::function<std::optional<double>(const Measurements&)>;

/// All that there is to know of one figure.
struct MetricDef {
    Metric metric;
    /// A dot nests it. If it is left empty, it is the id.
    QString jsonKey{};
    QString label{};
    MetricUnit unit = MetricUnit::Count;
    Families families{};
    MetricRoles roles{};
    /// Of a workload's metric.
    Derive derive{};
    QString help{};
    Direction worse = Direction::Higher;
    /// The families in whose tables and charts it is worth its room.
    Families shownFor = family::workloads;
    /// Of the latency of successes, with 0 for the fastest.
    std::optional<double> percentile{};
    /// The gauge that a probe's metric sums up.
    const char* gauge = nullptr;
    /// For a time until something happens: the figure that a stage has if it waited for that. Where it has that one
    /// and lacks this one, it waited in vain.
    std::optional<Metric> occasion{};

    [[nodiscard]] bool has(MetricRoles any) const { return roles.testAnyFlags(any); }
    [[nodiscard]] bool isOfProbes() const { return families.testFlag(Family::Resources); }
    [[nodiscard]] bool isShownFor(Families measured) const {
        return isOfProbes() || measured.testAnyFlags(families & shownFor);
    }
    [[nodiscard]] QString unitText() const;
    /// The label with its unit, for a table or an axis.
    [[nodiscard]] QString heading() const;
};

/// In the order of tables and exports.
const QList<MetricDef>& allMetrics();
const MetricDef& definitionOf(Metric metric);
/// Null if no metric has that id.
const MetricDef* findMetric(const QString& id);
/// Those with every one of the roles.
QList<Metric> metricsWith(MetricRoles roles);
QList<Metric> metricsOf(Families families);

} // namespace kneepoint

// In a namespace of ours, these would hide the operators of Qt's own flags.
Q_DECLARE_OPERATORS_FOR_FLAGS(kneepoint::Families)
Q_DECLARE_OPERATORS_FOR_FLAGS(kneepoint::MetricRoles)
