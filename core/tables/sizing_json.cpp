#include "core/tables/sizing_json.h"

#include "core/common/json.h"
#include "core/tables/sizing_answer.h"

namespace kneepoint {
namespace {

QString boundBy(const Sizing& sizing, Resource resource) {
    constexpr EnumNames<Resource, 8> names{
        {"cpu", "single_thread", "measured", "memory", "bandwidth", "ports", "verification", "database"}};
    if (resource != Resource::Instance || !sizing.bottleneck) {
        return names(resource);
    }
    const bool byCores = sizing.growsWithCores() && isShortOfCores(sizing.bottleneck);
    return byCores ? names(Resource::Cpu) : bottleneckKindName(sizing.bottleneck->kind());
}

QJsonValue ifKnown(double cores) {
    return cores > 0 ? cores : QJsonValue();
}

QJsonObject rowToJson(const Sizing& sizing, const SizingRow& row) {
    return {{"machine", textOrNull(row.machine.name)},
            {"cores", ifKnown(row.machine.cores)},
            {"usable_cores", ifKnown(row.usableCores)},
            {"units", row.units},
            {"units_low", row.range ? row.range->low : QJsonValue()},
            {"units_high", row.range ? orNull(row.range->high) : QJsonValue()},
            {"connections", orNull(row.connections)},
            {"rooms", orNull(row.rooms)},
            {"participants", orNull(row.participants)},
            {"largest_room", orNull(row.largestRoom)},
            {"nodes", orNull(row.nodes)},
            {"nodes_low", orNull(row.fewestNodes)},
            {"nodes_high", orNull(row.mostNodes)},
            {"total_price", orNull(row.totalPrice)},
            {"instances_per_machine", orNull(row.instancesPerMachine)},
            {"packed_nodes", orNull(row.packedNodes)},
            {"bound_by", boundBy(sizing, row.binding)},
            {"tier", textOrNull(row.tier)},
            {"basis", reachName(row.reach)},
            {"verification", row.verification ? row.verification->toJson() : QJsonValue()},
            {"extrapolated", row.reach != Reach::Measured && !row.verification}};
}

QJsonObject modelToJson(const CostModel& model) {
    return {{"base", model.base},
            {"per_unit", model.perUnit},
            {"method", costMethodName(model.method)},
            {"r_squared", model.fit ? model.fit->rSquared : QJsonValue()}};
}

QJsonValue roomCostToJson(const Sizing& sizing) {
    if (!sizing.roomPricing || sizing.tiers.isEmpty()) {
        return {};
    }
    const RoomPricing& pricing = *sizing.roomPricing;
    const RoomMix& rooms = sizing.request.rooms;
    const double perTrack = sizing.tiers.first().model.perUnit;
    const auto ifMeasured = [&](double value) { return pricing.isMeasured ? value : QJsonValue(); };
    return QJsonObject{{"cores_per_room", rooms.shares.isEmpty() ? QJsonValue() : perTrack * rooms.meanTracks()},
                       {"cores_per_publisher", ifMeasured(perTrack * pricing.tracksForPublisher())},
                       {"cores_per_subscribed_track", ifMeasured(perTrack * pricing.tracksForSubscribedTrack())},
                       {"published_packet_weight", pricing.publishedWeight},
                       {"weight_is_measured", pricing.isMeasured}};
}

QJsonObject scalingToJson(const MeasuredScaling& scaling) {
    return {{"by", scaledByName(scaling.by)},
            {"serial_share", scaling.curve.serialShare},
            {"points", toJsonArray(scaling.curve.points, [](const ScalingCurve::Point& point) {
                 return QJsonObject{{"run", point.run}, {"size", point.size}, {"held", point.capacity.held}};
             })}};
}

} // namespace

QJsonObject sizingToJson(const Sizing& sizing) {
    const auto tierToJson = [&](const Tier& tier) {
        QJsonObject json = modelToJson(tier.model);
        json["probe"] = textOrNull(tier.probe);
        json["most_cores"] = orNull(tier.mostCores);
        json["cores_for_demand"] = orNull(coresForDemand(sizing, tier));
        return json;
    };
    QJsonObject json{{"model", QJsonValue()},
                     {"recommendation", QJsonValue()},
                     {"conclusion", sizingConclusion(sizing).text()},
                     {"unit", workUnitName(sizing.unit)},
                     {"headroom_percent", sizing.request.headroomPercent},
                     {"assumes_linear", sizing.request.isLinear()},
                     {"inputs", sizing.request.toJson()},
                     {"tiers", toJsonArray(sizing.tiers, tierToJson)},
                     {"room_cost", roomCostToJson(sizing)},
                     {"scaling", sizing.scaling ? scalingToJson(*sizing.scaling) : QJsonValue()},
                     {"rows", toJsonArray(sizing.rows, [&](const SizingRow& row) { return rowToJson(sizing, row); })},
                     {"caveats", toJsonArray(textsOf(sizing.caveats))}};
    if (!sizing.tiers.isEmpty()) {
        const auto& range = sizing.measuredUnits;
        QJsonObject model = modelToJson(sizing.tiers.first().model);
        model["measured_units"] = range ? QJsonArray{range->first, range->second} : QJsonValue();
        json["model"] = model;
    }
    if (const SizingRow* row = sizing.recommended()) {
        QJsonObject recommendation = rowToJson(sizing, *row);
        recommendation["currency"] = textOrNull(sizing.request.currency);
        recommendation["period"] = sizing.request.period ? periodName(*sizing.request.period) : QJsonValue();
        json["recommendation"] = recommendation;
    }
    return json;
}

} // namespace kneepoint
