#include "core/metrics/parts.h"

#include "core/common/json.h"
#include "core/metrics/frame.h"

namespace kneepoint {
namespace {

using enum Metric;

constexpr EnumNames<PartKind, 2> prefixOf{{"step:", "journey:"}};

QList<Part> inOrder(QList<Part> parts) {
    std::ranges::stable_sort(parts, {}, &Part::order);
    return parts;
}

} // namespace

QString partKey(PartKind kind, int order, const QString& name) {
    return prefixOf(kind) + QString::number(order) + ':' + name;
}

bool isPartKey(const QString& key) {
    return key.startsWith(prefixOf(PartKind::Step)) || key.startsWith(prefixOf(PartKind::Journey));
}

QList<Part> partsIn(PartKind kind, const Tally& measured, const Tally& warmup, const QMap<QString, QString>& details) {
    QStringList keys =
        measured.histograms.keys() + measured.counters.keys() + warmup.histograms.keys() + warmup.counters.keys();
    keys.removeIf([prefix = prefixOf(kind)](const QString& key) { return !key.startsWith(prefix); });
    keys.removeDuplicates();
    QList<Part> parts;
    for (const QString& key : std::as_const(keys)) {
        const Histogram times = measured.histograms.value(key);
        const auto failed = static_cast<double>(measured[key]);
        const double attempts = static_cast<double>(times.count()) + failed;
        Figures figures{{Requests, attempts},
                        {WarmupRequests, static_cast<double>(warmup.histograms.value(key).count() + warmup[key])}};
        figures.set(FailedPercent, 100 * failed / attempts);
        for (const auto& [metric, percent] : {std::pair{P50, 50}, {P95, 95}, {P99, 99}, {MaxLatency, 100}}) {
            figures.set(metric, times.percentileMillis(percent));
        }
        parts.append({key.section(':', 1, 1).toInt(), key.section(':', 2), figures, details.value(key)});
    }
    return inOrder(parts);
}

QJsonObject partsToJson(const QList<Part>& parts) {
    QJsonObject all;
    for (const Part& part : parts) {
        QJsonObject json = part.figures.toJson({Requests, WarmupRequests, FailedPercent, P50, P95, P99, MaxLatency});
        json["order"] = part.order;
        json["failure"] = part.failure.isEmpty() ? QJsonValue() : part.failure;
        all[part.name] = json;
    }
    return all;
}

QList<Part> partsFromJson(const QJsonValue& json) {
    QList<Part> parts;
    for (const QString& name : json.toObject().keys()) {
        const QJsonValue part = json[name];
        parts.append({part["order"].toInt(), name, Figures::fromJson(part.toObject()), part["failure"].toString()});
    }
    return inOrder(parts);
}

} // namespace kneepoint
