#include "core/experiment/room_model.h"

#include "core/common/json.h"

namespace kneepoint {
namespace {

constexpr std::array trafficKeys{std::pair{"tracks", &Traffic::tracks}, std::pair{"packets_in", &Traffic::packetsIn},
                                 std::pair{"packets_out", &Traffic::packetsOut}, std::pair{"mbit_in", &Traffic::mbitIn},
                                 std::pair{"mbit_out", &Traffic::mbitOut}};

using TrafficTerms = RoomTerms<Traffic>;
constexpr std::array termKeys{
    std::pair{"per_room", &TrafficTerms::perRoom}, std::pair{"per_sender", &TrafficTerms::perSender},
    std::pair{"per_listener", &TrafficTerms::perListener}, std::pair{"per_view", &TrafficTerms::perView},
    std::pair{"per_second_speaker", &TrafficTerms::perSecondSpeaker}};

QJsonObject termsToJson(const TrafficTerms& terms) {
    QJsonObject json;
    for (const auto& [name, term] : termKeys) {
        QJsonObject traffic;
        for (const auto& [key, amount] : trafficKeys) {
            if (terms.*term.*amount != 0) {
                traffic[QLatin1String(key)] = terms.*term.*amount;
            }
        }
        json[QLatin1String(name)] = traffic;
    }
    return json;
}

TrafficTerms termsFromJson(const QJsonValue& json) {
    TrafficTerms terms;
    for (const auto& [name, term] : termKeys) {
        for (const auto& [key, amount] : trafficKeys) {
            terms.*term.*amount = json[QLatin1String(name)][QLatin1String(key)].toDouble();
        }
    }
    return terms;
}

std::optional<int> countIn(const QJsonValue& json) {
    return json.isDouble() ? std::optional(json.toInt()) : std::nullopt;
}

} // namespace

QJsonObject RoomShare::toJson() const {
    return {{"size", size}, {"weight", weight}, {"presenters", orNull(presenters)}};
}

RoomShare RoomShare::fromJson(const QJsonValue& json) {
    return {json["size"].toInt(), json["weight"].toDouble(), countIn(json["presenters"])};
}

Traffic Traffic::operator+(const Traffic& other) const {
    return {tracks + other.tracks, packetsIn + other.packetsIn, packetsOut + other.packetsOut, mbitIn + other.mbitIn,
            mbitOut + other.mbitOut};
}

Traffic Traffic::operator*(double factor) const {
    return {tracks * factor, packetsIn * factor, packetsOut * factor, mbitIn * factor, mbitOut * factor};
}

QJsonObject RoomModel::toJson() const {
    QJsonObject byTiles;
    for (const auto& [count, traffic] : layouts.asKeyValueRange()) {
        byTiles[QString::number(count)] =
            QJsonObject{{"meeting", termsToJson(traffic.meeting)}, {"webinar", termsToJson(traffic.webinar)}};
    }
    return {{"mix", toJsonArray(mix, &RoomShare::toJson)}, {"tiles", orNull(tiles)}, {"layouts", byTiles}};
}

RoomModel RoomModel::fromJson(const QJsonValue& json) {
    RoomModel model{fromJsonArray(json["mix"], RoomShare::fromJson), countIn(json["tiles"])};
    for (const QString& count : json["layouts"].toObject().keys()) {
        const QJsonValue traffic = json["layouts"][count];
        model.layouts[count.toInt()] = {termsFromJson(traffic["meeting"]), termsFromJson(traffic["webinar"])};
    }
    return model;
}

} // namespace kneepoint
