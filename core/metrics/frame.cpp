#include "core/metrics/frame.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

constexpr qsizetype mostNames = 256;
constexpr qint64 largestCounter = qint64{1} << 44;
constexpr double longestSeconds = 1e7;

[[noreturn]] void reject(const QString& key) {
    throw Error(Text::tr("`%1` is missing or out of range").arg(key));
}

void requireFewNames(const QJsonValue& parent, const QString& key) {
    if (parent[key].toObject().size() > mostNames) {
        reject(key);
    }
}

QMap<QString, qint64> readCounts(const QJsonValue& parent, const QString& key) {
    return fromJsonObject(parent[key], [&](const QJsonValue& value) {
        const qint64 amount = value.toInteger(-1);
        if (amount < 0 || amount > largestCounter) {
            reject(key);
        }
        return amount;
    });
}

void insertUnlessEmpty(QJsonObject& parent, const QString& key, const QJsonObject& child) {
    if (!child.isEmpty()) {
        parent[key] = child;
    }
}

Tally readTally(const QJsonValue& json) {
    for (const QString key : {"counters", "histograms", "failures"}) {
        requireFewNames(json, key);
    }
    return Tally::fromJson(json);
}

QMap<int, Tally> readEarlier(const QJsonValue& frame) {
    QMap<int, Tally> earlier;
    for (const QString& key : frame["earlier"].toObject().keys()) {
        bool valid = false;
        const int leg = key.toInt(&valid);
        if (!valid || leg < 0 || leg >= frame["leg"].toInt()) {
            reject("earlier");
        }
        earlier[leg] = readTally(frame["earlier"][key]);
    }
    return earlier;
}

Nanos readSeconds(const QJsonValue& parent, const QString& key) {
    const double seconds = parent[key].toDouble(-1);
    if (seconds < 0 || seconds > longestSeconds) {
        reject(key);
    }
    return fromSeconds(seconds);
}

constexpr std::array healthTimes{std::pair{"cpu_s", &WorkerHealth::cpu},
                                 std::pair{"cpu_wait_s", &WorkerHealth::cpuWait},
                                 std::pair{"helper_cpu_s", &WorkerHealth::helperCpu},
                                 std::pair{"helper_busy_s", &WorkerHealth::helperBusy},
                                 std::pair{"clock_error_s", &WorkerHealth::clockError},
                                 std::pair{"start_delay_s", &WorkerHealth::startDelay}};

QJsonObject healthToJson(const WorkerHealth& health) {
    QJsonObject json{{"lag", health.lag.toJson()}};
    for (const auto& [key, time] : healthTimes) {
        if (health.*time) {
            json[QLatin1String(key)] = toSeconds(*(health.*time));
        }
    }
    if (health.memoryMib) {
        json["memory_mib"] = *health.memoryMib;
    }
    return json;
}

WorkerHealth healthFromJson(const QJsonValue& json) {
    WorkerHealth health;
    for (const auto& [key, time] : healthTimes) {
        if (json[key].isDouble()) {
            health.*time = readSeconds(json, key);
        }
    }
    health.memoryMib = numberIn(json["memory_mib"]);
    health.lag = Histogram::fromJson(json["lag"].toObject());
    return health;
}

} // namespace

QString Joining::describe() const {
    return settled > 0 ? Text::tr("Getting clients ready: %1 of %2").arg(settled).arg(total)
                       : Text::tr("Getting %n client(s) ready", nullptr, total);
}

void Tally::add(const SeriesKey& counter, qint64 amount) {
    if (amount != 0) {
        counters[counter] += amount;
    }
}

void Tally::add(const SeriesKey& name, const Histogram& histogram) {
    if (histogram.count() > 0) {
        histograms[name].merge(histogram);
    }
}

void Tally::merge(const Tally& other) {
    for (const auto& [name, amount] : other.counters.asKeyValueRange()) {
        add(name, amount);
    }
    for (const auto& [name, histogram] : other.histograms.asKeyValueRange()) {
        add(name, histogram);
    }
    for (const auto& [cause, amount] : other.failures.asKeyValueRange()) {
        failures[cause] += amount;
    }
}

const Histogram& Tally::times(const SeriesKey& name) const {
    static const Histogram none;
    const auto found = histograms.find(name);
    return found == histograms.end() ? none : *found;
}

QJsonObject Tally::toJson() const {
    QJsonObject json;
    insertUnlessEmpty(json, "counters", toJsonObject(bySpelling(counters)));
    insertUnlessEmpty(json, "failures", toJsonObject(failures));
    insertUnlessEmpty(json, "histograms", toJsonObject(bySpelling(histograms), &Histogram::toJson));
    return json;
}

Tally Tally::fromJson(const QJsonValue& json) {
    const auto histogram = [](const QJsonValue& value) { return Histogram::fromJson(value.toObject()); };
    return {.counters = byKey(readCounts(json, "counters")),
            .histograms = byKey(fromJsonObject(json["histograms"], histogram)),
            .failures = readCounts(json, "failures")};
}

QList<const Tally*> Frame::tallies() const {
    QList<const Tally*> all{&measured, &warmup};
    for (const Tally& tally : earlier) {
        all << &tally;
    }
    return all;
}

QJsonObject Frame::toJson() const {
    QJsonObject json{
        {"type", last ? "final" : "frame"}, {"protocol", protocolVersion}, {"sequence", sequence},
        {"phase", phaseName(phase)},        {"end_s", toSeconds(end)},     {"span_s", toSeconds(span)},
        {"measured", measured.toJson()},    {"warmup", warmup.toJson()},   {"worker", healthToJson(health)}};
    insertUnlessEmpty(json, "details", toJsonObject(details));
    if (lossBasis != LossBasis::Packets) {
        json["loss_basis"] = lossBasisName(lossBasis);
    }
    if (backlog) {
        json["backlog"] = *backlog;
    }
    if (leg > 0) {
        json["leg"] = leg;
        json["oldest_open_leg"] = oldestOpenLeg;
        QJsonObject late;
        for (const auto& [number, tally] : earlier.asKeyValueRange()) {
            late[QString::number(number)] = tally.toJson();
        }
        insertUnlessEmpty(json, "earlier", late);
    }
    return json;
}

Frame Frame::fromJson(const QJsonObject& json) {
    const QString type = json["type"].toString();
    if (type != u"frame" && type != u"final") {
        reject("type");
    }
    if (json["protocol"].toInt() != protocolVersion) {
        throw Error(Text::tr("`protocol` is not %1").arg(protocolVersion));
    }
    const auto phase = phaseName.parse(json["phase"].toString());
    if (!phase) {
        reject("phase");
    }
    const int sequence = json["sequence"].toInt(-1);
    if (sequence < 0) {
        reject("sequence");
    }
    requireFewNames(json, "details");
    if (json["leg"].toInt() < 0) {
        reject("leg");
    }
    const qint64 backlog = json["backlog"].toInteger(-1);
    return {.sequence = sequence,
            .phase = *phase,
            .end = readSeconds(json, "end_s"),
            .span = readSeconds(json, "span_s"),
            .last = type == u"final",
            .measured = readTally(json["measured"]),
            .warmup = readTally(json["warmup"]),
            .details = fromJsonObject(json["details"], [](const QJsonValue& text) { return text.toString(); }),
            .health = healthFromJson(json["worker"]),
            .lossBasis = lossBasisName.parse(json["loss_basis"].toString()).value_or(LossBasis::Packets),
            .backlog = backlog >= 0 && backlog <= largestCounter ? std::optional(backlog) : std::nullopt,
            .leg = json["leg"].toInt(),
            .oldestOpenLeg = json["oldest_open_leg"].toInt(),
            .earlier = readEarlier(json)};
}

} // namespace kneepoint
