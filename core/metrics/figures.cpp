#include "core/metrics/figures.h"

#include "core/common/json.h"

#include <cmath>

namespace kneepoint {

std::optional<double> Figures::operator[](Metric metric) const {
    const auto found = m_values.find(metric);
    return found == m_values.end() ? std::nullopt : std::optional(*found);
}

void Figures::set(Metric metric, std::optional<double> value) {
    if (value && std::isfinite(*value)) {
        m_values.insert(metric, *value);
    } else {
        m_values.remove(metric);
    }
}

void Figures::fillFrom(const Figures& others) {
    QMap<Metric, double> values = others.m_values;
    values.insert(m_values);
    m_values = values;
}

QJsonObject Figures::toJson(const QList<Metric>& metrics) const {
    QJsonObject json;
    for (const Metric metric : metrics) {
        const MetricDef& definition = definitionOf(metric);
        const QJsonValue value = orNull((*this)[definition.metric]);
        const QStringList path = definition.jsonKey.split('.');
        if (path.size() == 1) {
            json[definition.jsonKey] = value;
        } else {
            QJsonObject group = json[path[0]].toObject();
            group[path[1]] = value;
            json[path[0]] = group;
        }
    }
    return json;
}

Figures Figures::fromJson(const QJsonObject& json) {
    Figures figures;
    for (const MetricDef& definition : allMetrics()) {
        const QStringList path = definition.jsonKey.split('.');
        figures.set(definition.metric, numberIn(path.size() == 1 ? json[definition.jsonKey] : json[path[0]][path[1]]));
    }
    return figures;
}

} // namespace kneepoint
