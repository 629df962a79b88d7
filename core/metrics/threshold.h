#pragma once

#include "core/metrics/measurements.h"
#include "core/metrics/reading.h"

namespace kneepoint {

/// A service-level objective: the bounds within which one figure has to stay.
struct Threshold {
    /// A metric's id, a probe's series, or a count of replies such as `status_429`.
    QString metric{};
    /// With neither a workload nor a probe, it applies to each that has the metric.
    QString workload{};
    QString step{};
    QString probe{};
    std::optional<double> min{};
    std::optional<double> max{};
    /// Three seconds in a row outside the bounds end the run.
    bool aborts = false;
    /// It was written in `[limits]`, where one key stands for every metric of its role.
    bool isLimit = false;

    /// Null for a probe's series and for a status.
    [[nodiscard]] const MetricDef* definition() const;
    /// The code whose replies it counts, if it does.
    [[nodiscard]] std::optional<QString> status() const;
    [[nodiscard]] bool isOnProbes() const;
    /// See `MetricDef::occasion`.
    [[nodiscard]] std::optional<Metric> occasion() const {
        return definition() != nullptr ? definition()->occasion : std::nullopt;
    }
    [[nodiscard]] bool allows(double value) const {
        return value >= min.value_or(value) && value <= max.value_or(value);
    }
    /// The bound that the value breaks, or else the one that it would break first.
    [[nodiscard]] double boundNear(std::optional<double> value) const;

    /// Its figure over one tick, if it applies to that workload or to that reading's probe. Which probes watch the
    /// target is for the caller to know.
    [[nodiscard]] bool appliesTo(const QString& workloadName) const;
    [[nodiscard]] std::optional<double> valueIn(const Measurements& tick) const;
    [[nodiscard]] std::optional<double> valueIn(const Reading& reading) const;

    /// With the keys of a `[[threshold]]`.
    [[nodiscard]] QJsonObject toJson() const;
    static Threshold fromJson(const QJsonValue& json);
    bool operator==(const Threshold&) const = default;
};

/// "status_429": the CSV column that counts the replies with a status, and back.
QString statusColumn(const QString& code);
std::optional<QString> statusOfColumn(const QString& column);

} // namespace kneepoint
