#include "core/metrics/measurements.h"

#include "core/common/json.h"

#include <set>

namespace kneepoint {
namespace {

QJsonObject ratesToJson(const QMap<SeriesKey, double>& rates) {
    return toJsonObject(bySpelling(rates));
}

template <typename Value>
QMap<SeriesKey, Value> labelledAs(const SeriesKey& label, const QMap<SeriesKey, Value>& series) {
    QMap<SeriesKey, Value> own;
    for (const auto& [key, value] : series.asKeyValueRange()) {
        if (key.named({}) == label) {
            own.insert(key.name, value);
        }
    }
    return own;
}

} // namespace

std::optional<double> Measurements::rateOf(const SeriesKey& counter) const {
    return rates ? std::optional(rates->counters.value(counter)) : std::nullopt;
}

Figures Measurements::figures(const QList<Metric>& metrics) const {
    Figures figures;
    for (const Metric metric : metrics) {
        figures.set(metric, definitionOf(metric).derive(*this));
    }
    return figures;
}

Figures Measurements::figures() const {
    static const QList<Metric> all = metricsOf(family::workloads);
    return figures(all);
}

QList<SeriesKey> Measurements::keysWith(SeriesLabel label) const {
    std::set<SeriesKey> found;
    for (const Tally* tally : {&measured, &warmup}) {
        for (const SeriesKey& key : tally->counters.keys() + tally->histograms.keys()) {
            if (key.label == label) {
                found.insert(key.named({}));
            }
        }
    }
    return {found.begin(), found.end()};
}

QMap<QString, qint64> Measurements::countsBy(SeriesLabel label) const {
    QMap<QString, qint64> counts;
    for (const auto& [key, count] : measured.counters.asKeyValueRange()) {
        if (key.label == label) {
            counts[key.value] = count;
        }
    }
    return counts;
}

Measurements Measurements::ofStep(const SeriesKey& step) const {
    const auto asRequests = [&](const Tally& whole) {
        const Histogram& times = whole.times(step);
        Tally own;
        own.add(counter::requests, times.count() + whole[step]);
        own.add(counter::succeeded, times.count());
        own.add(histogram::latency, times);
        return own;
    };
    Measurements own{asRequests(measured), asRequests(warmup)};
    if (rates) {
        own.rates = Rates{{{counter::succeeded, rates->histograms.value(step)}}, {}};
    }
    return own;
}

Measurements Measurements::ofNetwork(const SeriesKey& network) const {
    Measurements own{.measured = {labelledAs(network, measured.counters), labelledAs(network, measured.histograms), {}},
                     .lossBasis = lossBasis};
    if (rates) {
        own.rates = Rates{labelledAs(network, rates->counters), {}};
    }
    return own;
}

QJsonObject Measurements::toJson() const {
    QJsonObject json{
        {"measured", measured.toJson()}, {"warmup", warmup.toJson()}, {"loss_basis", lossBasisName(lossBasis)},
        {"course", course.toJson()},     {"span_s", toSeconds(span)}, {"warmup_span_s", toSeconds(warmupSpan)}};
    if (backlog) {
        json["backlog"] = *backlog;
    }
    if (rates) {
        json["rates"] =
            QJsonObject{{"counters", ratesToJson(rates->counters)}, {"histograms", ratesToJson(rates->histograms)}};
    }
    return json;
}

Measurements Measurements::fromJson(const QJsonValue& json) {
    Measurements data{.measured = Tally::fromJson(json["measured"]),
                      .warmup = Tally::fromJson(json["warmup"]),
                      .lossBasis = lossBasisName.parse(json["loss_basis"].toString()).value_or(LossBasis::Packets),
                      .course = StageCourse::fromJson(json["course"]),
                      .span = fromSeconds(json["span_s"].toDouble()),
                      .warmupSpan = fromSeconds(json["warmup_span_s"].toDouble())};
    if (json["backlog"].isDouble()) {
        data.backlog = json["backlog"].toInteger();
    }
    if (const QJsonValue rates = json["rates"]; rates.isObject()) {
        data.rates =
            Rates{byKey(fromJsonObject<double>(rates["counters"])), byKey(fromJsonObject<double>(rates["histograms"]))};
    }
    return data;
}

} // namespace kneepoint
