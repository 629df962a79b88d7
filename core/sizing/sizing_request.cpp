#include "core/sizing/sizing_request.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

void require(bool holds, const QString& message) {
    if (!holds) {
        throw InputError(message);
    }
}

QJsonObject machineToJson(const Machine& machine) {
    return {{"name", machine.name},
            {"cores", machine.cores},
            {"reserved", machine.reservedPercent},
            {"memory", orNull(machine.memoryGib)},
            {"mbit", orNull(machine.mbitPerSecond)},
            {"ports", orNull(machine.ports)},
            {"price", orNull(machine.price)}};
}

Machine machineFromJson(const QJsonValue& json) {
    return {json["name"].toString(), json["cores"].toDouble(), json["reserved"].toDouble(), numberIn(json["memory"]),
            numberIn(json["mbit"]),  numberIn(json["ports"]),  numberIn(json["price"])};
}

} // namespace

void Machine::validate() const {
    require(cores > 0 && cores <= 100'000, Text::tr("A machine's cores must be above 0 and at most 100,000."));
    require(reservedPercent >= 0 && reservedPercent < 100,
            Text::tr("A machine's reserved share must be from 0 to under 100 %."));
    require(memoryGib.value_or(1) > 0 && mbitPerSecond.value_or(1) > 0 && ports.value_or(1) > 0 &&
                price.value_or(0) >= 0,
            Text::tr("A machine's memory, bandwidth and ports must be above zero, and its price not below."));
}

void SizingRequest::validate() const {
    require(headroomPercent >= 1 && headroomPercent <= 100,
            Text::tr("Headroom is the highest use allowed, in percent from 1 to 100."));
    require(method != CostMethod::Typed || (base >= 0 && perUnit >= 1e-12),
            Text::tr("Typed coefficients need a base of zero or more and a cost per unit above zero."));
    require(demand.value_or(1) > 0, Text::tr("The demand must be above zero."));
    require(growth > 0 && growth <= 1e6, Text::tr("Growth is a factor above zero, such as 1.5."));
    require(spareNodes >= 0 && spareNodes <= 1e6 && spareNodes == std::floor(spareNodes),
            Text::tr("Spare nodes are a whole number from 0."));
    require(currency.size() <= 8, Text::tr("A currency is a sign or a code, such as $ or EUR."));
    require(std::ranges::all_of(rooms.shares,
                                [](const RoomShare& share) {
                                    return share.size >= 2 && share.weight > 0 && share.senders() > 0 &&
                                           share.presenters < share.size;
                                }) &&
                rooms.visible.value_or(1) > 0,
            Text::tr("A room has at least two people, and each sees at least one."));
    for (const Machine& machine : machines) {
        machine.validate();
    }
}

QJsonObject SizingRequest::toJson() const {
    return {{"machines", toJsonArray(machines, machineToJson)},
            {"headroom_percent", headroomPercent},
            {"model", costMethodName(method)},
            {"base", base},
            {"per_unit", perUnit},
            {"assume_linear", assumeLinear},
            {"rooms", toJsonArray(rooms.shares, &RoomShare::toJson)},
            {"tiles", orNull(rooms.visible)},
            {"has_layout", rooms.hasLayout},
            {"demand", orNull(demand)},
            {"demand_in", demandUnit ? demandUnitName(*demandUnit) : QJsonValue()},
            {"growth", growth},
            {"spare", spareNodes},
            {"currency", currency},
            {"period", period ? periodName(*period) : QJsonValue()},
            {"workload", workload},
            {"probe", probe}};
}

SizingRequest SizingRequest::fromJson(const QJsonObject& json) {
    const SizingRequest usual;
    return {.machines = json.contains("machines") ? fromJsonArray(json["machines"], machineFromJson) : usual.machines,
            .headroomPercent = json["headroom_percent"].toDouble(usual.headroomPercent),
            .method = costMethodName.parse(json["model"].toString()).value_or(usual.method),
            .base = json["base"].toDouble(),
            .perUnit = json["per_unit"].toDouble(),
            .assumeLinear = json["assume_linear"].toBool(),
            .rooms = {fromJsonArray(json["rooms"], RoomShare::fromJson),
                      json["tiles"].isDouble() ? std::optional(json["tiles"].toInt()) : std::nullopt,
                      json["has_layout"].toBool()},
            .demand = numberIn(json["demand"]),
            .demandUnit = demandUnitName.parse(json["demand_in"].toString()),
            .growth = json["growth"].toDouble(usual.growth),
            .spareNodes = json["spare"].toDouble(usual.spareNodes),
            .currency = json["currency"].toString(),
            .period = periodName.parse(json["period"].toString()),
            .workload = json["workload"].toString(),
            .probe = json["probe"].toString()};
}

} // namespace kneepoint
