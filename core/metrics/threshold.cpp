#include "core/metrics/threshold.h"

#include "core/common/json.h"
#include "core/metrics/server_series.h"

#include <QRegularExpression>

namespace kneepoint {

QString statusColumn(const QString& code) {
    return "status_" + code;
}

std::optional<QString> statusOfColumn(const QString& column) {
    static const QRegularExpression pattern(QRegularExpression::anchoredPattern(R"(status_(\d{3}|other))"));
    const auto match = pattern.match(column);
    return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
}

const MetricDef* Threshold::definition() const {
    const MetricDef* found = findMetric(metric);
    // A probe's own series may be called `p95_ms` too.
    return found != nullptr && (probe.isEmpty() || found->isOfProbes()) ? found : nullptr;
}

std::optional<QString> Threshold::status() const {
    return probe.isEmpty() ? statusOfColumn(metric) : std::nullopt;
}

bool Threshold::isOnProbes() const {
    return !probe.isEmpty() || (definition() != nullptr && definition()->isOfProbes());
}

double Threshold::boundNear(std::optional<double> value) const {
    return min && (!max || value < (*min + *max) / 2) ? *min : max.value_or(0);
}

bool Threshold::appliesTo(const QString& workloadName) const {
    return !isOnProbes() && (workload.isEmpty() || workload == workloadName);
}

std::optional<double> Threshold::valueIn(const Measurements& tick) const {
    if (const auto code = status()) {
        return tick.rateOf({SeriesLabel::Status, *code});
    }
    if (definition() == nullptr) {
        return std::nullopt;
    }
    if (step.isEmpty()) {
        return definition()->derive(tick);
    }
    for (const SeriesKey& key : tick.keysWith(SeriesLabel::Step) + tick.keysWith(SeriesLabel::Journey)) {
        if (key.value == step) {
            return definition()->derive(tick.ofStep(key));
        }
    }
    // A step that nothing reached has no latency, but it does have a throughput.
    return definition()->derive(tick.ofStep({SeriesLabel::Step, step}));
}

std::optional<double> Threshold::valueIn(const Reading& reading) const {
    const MetricDef* known = definition();
    const Gauges values = known != nullptr ? reading.gauges : series::valuesOf(reading.gauges);
    const auto found = values.find(known != nullptr ? known->gauge : metric);
    return found == values.end() ? std::nullopt : std::optional(*found);
}

QJsonObject Threshold::toJson() const {
    return {{"metric", metric},         {"workload", textOrNull(workload)},
            {"step", textOrNull(step)}, {"probe", textOrNull(probe)},
            {"min", orNull(min)},       {"max", orNull(max)},
            {"abort", aborts}};
}

Threshold Threshold::fromJson(const QJsonValue& json) {
    return {json["metric"].toString(), json["workload"].toString(), json["step"].toString(), json["probe"].toString(),
            numberIn(json["min"]),     numberIn(json["max"]),       json["abort"].toBool()};
}

} // namespace kneepoint
