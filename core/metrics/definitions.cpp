#include "core/metrics/definitions.h"

#include "core/common/text.h"
#include "core/metrics/families.h"

#include <unordered_map>

namespace kneepoint {
namespace {

const MetricDef* definitionNamed(std::string_view id) {
    static const auto byId = [] {
        std::unordered_map<std::string_view, const MetricDef*> index;
        for (const MetricDef& definition : allMetrics()) {
            index[definition.metric.id] = &definition;
        }
        return index;
    }();
    const auto found = byId.find(id);
    return found == byId.end() ? nullptr : found->second;
}

QList<Metric> metricsWhere(const std::function<bool(const MetricDef&)>& wanted) {
    QList<Metric> metrics;
    for (const MetricDef& definition : allMetrics()) {
        if (wanted(definition)) {
            metrics << definition.metric;
        }
    }
    return metrics;
}

} // namespace

QString MetricDef::unitText() const {
    const std::array words{QString(),         Text::tr("%"),      Text::tr("ms"),    Text::tr("s"),
                           Text::tr("per s"), Text::tr("Mbit/s"), Text::tr("cores"), Text::tr("MiB")};
    return words.at(static_cast<std::size_t>(unit));
}

QString MetricDef::heading() const {
    return unit == MetricUnit::Count ? label : Text::tr("%1 (%2)").arg(label, unitText());
}

const QList<MetricDef>& allMetrics() {
    static const QList<MetricDef> metrics = [] {
        QList<MetricDef> all = requestMetrics() + steadinessMetrics() + mediaMetrics() + streamMetrics() +
                               journeyMetrics() + recoveryMetrics() + volumeMetrics() + resourceMetrics() +
                               generatorMetrics();
        for (MetricDef& definition : all) {
            definition.jsonKey = definition.jsonKey.isEmpty() ? definition.metric.name() : definition.jsonKey;
        }
        return all;
    }();
    return metrics;
}

const MetricDef& definitionOf(Metric metric) {
    return *definitionNamed(metric.id);
}

const MetricDef* findMetric(const QString& id) {
    return definitionNamed(id.toStdString());
}

QList<Metric> metricsWith(MetricRoles roles) {
    return metricsWhere([&](const MetricDef& definition) { return definition.roles.testFlags(roles); });
}

QList<Metric> metricsOf(Families families) {
    return metricsWhere([&](const MetricDef& definition) { return definition.families.testAnyFlags(families); });
}

} // namespace kneepoint
