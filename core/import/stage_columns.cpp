#include "core/import/stage_columns.h"

#include <QRegularExpression>

namespace kneepoint {

namespace {

/// A percentile's heading may leave out the unit, and may hold a decimal mark.
QString percentileNamed(const QString& key) {
    static const QRegularExpression percentile(R"(^p(\d+)_?(\d*)(?:_ms)?$)");
    const auto match = percentile.match(key);
    const QString id = 'p' + match.captured(1) + match.captured(2) + "_ms";
    return match.hasMatch() && findMetric(id) != nullptr ? id : QString();
}

} // namespace

QStringList columnKeys(const QStringList& headings) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    static const QMap<QString, QString> synonyms{
        {"connections", "level"},           {"endpoint", "workload"}, {"req_per_s", "throughput"},
        {"requests_per_s", "throughput"},   {"rps", "throughput"},    {"throughput_per_s", "throughput"},
        {"errors_percent", "error_percent"}};
    QStringList keys;
    for (const QString& heading : headings) {
        keys << heading.toLower()
                    .replace('%', " percent ")
                    .replace('/', " per ")
                    .split(separators, Qt::SkipEmptyParts)
                    .join('_');
    }
    for (QString& key : keys) {
        const QString meant = synonyms.value(key, percentileNamed(key));
        if (!meant.isEmpty() && !keys.contains(meant)) {
            key = meant;
        }
    }
    return keys;
}

} // namespace kneepoint
