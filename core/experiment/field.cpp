#include "core/experiment/field.h"

#include "core/common/json.h"

namespace kneepoint {

Settings::Settings(QJsonObject values, const Fields& fields) : m_values(std::move(values)) {
    for (const Field& field : fields) {
        if (!has(field.key) && !field.fallback.isNull()) {
            m_values[field.key] = field.fallback;
        }
    }
}

QList<int> Settings::integers(const QString& key) const {
    return fromJsonArray(m_values[key], [](const QJsonValue& value) { return value.toInt(); });
}

QMap<QString, QString> Settings::textMap(const QString& key) const {
    return fromJsonObject<QString>(m_values[key]);
}

} // namespace kneepoint
