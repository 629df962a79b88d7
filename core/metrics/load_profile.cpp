#include "core/metrics/load_profile.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {

double Slope::levelAt(Nanos offset) const {
    return offset >= ramp ? to : std::lerp(from, to, std::max(0.0, toSeconds(offset) / toSeconds(ramp)));
}

double Slope::eventsBefore(Nanos offset) const {
    const Nanos rising = std::min<Nanos>(offset, ramp);
    return (from + levelAt(rising)) / 2 * toSeconds(rising) + to * toSeconds(offset - rising);
}

Nanos Slope::timeOf(double events) const {
    const double inRamp = (from + to) / 2 * toSeconds(ramp);
    double seconds = 0;
    if (events >= inRamp) {
        seconds = toSeconds(ramp) + (events - inRamp) / to;
    } else if (events > 0) {
        // This form of the quadratic's root stays exact when the slope is nearly flat.
        seconds =
            2 * events / (from + std::sqrt(std::max(0.0, from * from + 2 * (to - from) / toSeconds(ramp) * events)));
    }
    return std::chrono::round<Nanos>(Seconds(seconds));
}

QJsonObject Slope::toJson() const {
    return {{"from", from}, {"to", to}, {"ramp_ms", qint64{ramp.count()}}};
}

Slope Slope::fromJson(const QJsonValue& json) {
    return {json["from"].toDouble(), json["to"].toDouble(), Millis(json["ramp_ms"].toInt())};
}

int Leg::highestMeasured() const {
    return static_cast<int>(std::max(1L, std::lround(std::max(slope.levelAt(timing.warmup), slope.to))));
}

LoadProfile::LoadProfile(QList<Leg> legs) : m_legs(std::move(legs)) {
    Millis start{0};
    double events = 0;
    for (const Leg& leg : std::as_const(m_legs)) {
        m_starts << std::exchange(start, start + leg.timing.end());
        m_eventsBefore << std::exchange(events, events + leg.slope.eventsBefore(leg.timing.end()));
    }
}

int LoadProfile::legAt(Nanos offset) const {
    return static_cast<int>(std::upper_bound(m_starts.begin() + 1, m_starts.end(), offset) - m_starts.begin() - 1);
}

Phase LoadProfile::phaseAt(Nanos offset) const {
    const int leg = legAt(offset);
    return m_legs[leg].timing.phaseAt(offset - m_starts[leg]);
}

Millis LoadProfile::tickEnd(Millis offset) const {
    const int leg = legAt(offset);
    return m_starts[leg] + m_legs[leg].timing.tickEnd(offset - m_starts[leg]);
}

int LoadProfile::levelIn(int leg, Nanos offset) const {
    return static_cast<int>(
        std::max(1L, std::lround(m_legs[leg].slope.levelAt(std::max(0ns, offset - m_starts[leg])))));
}

Nanos LoadProfile::timeOf(double events) const {
    const qsizetype leg =
        std::upper_bound(m_eventsBefore.begin() + 1, m_eventsBefore.end(), events) - m_eventsBefore.begin() - 1;
    return m_starts[leg] + m_legs[leg].slope.timeOf(events - m_eventsBefore[leg]);
}

QJsonArray LoadProfile::toJson() const {
    return toJsonArray(m_legs, [](const Leg& leg) {
        QJsonObject json = leg.slope.toJson();
        json["warmup_ms"] = qint64{leg.timing.warmup.count()};
        json["duration_ms"] = qint64{leg.timing.duration.count()};
        json["reconnect"] = leg.reconnects;
        return json;
    });
}

LoadProfile LoadProfile::fromJson(const QJsonValue& json, int highestLevel) {
    const QList<Leg> legs = fromJsonArray(json, [](const QJsonValue& leg) {
        return Leg{{Millis(leg["warmup_ms"].toInt()), Millis(leg["duration_ms"].toInt())},
                   Slope::fromJson(leg),
                   leg["reconnect"].toBool()};
    });
    const auto isValid = [&](const Leg& leg) {
        const Slope& slope = leg.slope;
        return slope.from >= 0 && slope.to > 0 && std::max(slope.from, slope.to) <= highestLevel &&
               std::min({slope.ramp, leg.timing.warmup, leg.timing.duration}) >= 0ms && leg.timing.end() > 0ms;
    };
    if (legs.isEmpty() || !std::ranges::all_of(legs, isValid)) {
        throw Error(Text::tr("`%1` is missing or out of range").arg("profile"));
    }
    return LoadProfile(legs);
}

} // namespace kneepoint
