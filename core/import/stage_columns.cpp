#include "core/import/stage_columns.h"

#include <QRegularExpression>

namespace kneepoint {

QStringList columnKeys(const QStringList& headings) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    static const QMap<QString, QString> synonyms{{"connections", "level"},    {"endpoint", "workload"},
                                                 {"req_per_s", "throughput"}, {"requests_per_s", "throughput"},
                                                 {"rps", "throughput"},       {"throughput_per_s", "throughput"},
                                                 {"p50", "p50_ms"},           {"p75", "p75_ms"},
                                                 {"p90", "p90_ms"},           {"p95", "p95_ms"},
                                                 {"p99", "p99_ms"},           {"errors_percent", "error_percent"}};
    QStringList keys;
    for (const QString& heading : headings) {
        keys << heading.toLower()
                    .replace('%', " percent ")
                    .replace('/', " per ")
                    .split(separators, Qt::SkipEmptyParts)
                    .join('_');
    }
    for (QString& key : keys) {
        if (synonyms.contains(key) && !keys.contains(synonyms[key])) {
            key = synonyms[key];
        }
    }
    return keys;
}

const MetricInfo* metricOfColumn(const QString& key) {
    const auto found = std::ranges::find(allMetrics(), key, &MetricInfo::column);
    return found == allMetrics().end() ? nullptr : &*found;
}

QString unitOfColumn(const QString& key) {
    static const QList<std::pair<QString, QString>> units{
        {"percent", "%"},   {"_ms", "ms"},           {"_mib", "MiB"},     {"cores", "cores"},
        {"mbit", "Mbit/s"}, {"throughput", "per s"}, {"_per_s", "per s"}, {"after_s", "s"}};
    const auto found = std::ranges::find_if(units, [&](const auto& unit) { return key.contains(unit.first); });
    return found == units.end() ? QString() : found->second;
}

} // namespace kneepoint
