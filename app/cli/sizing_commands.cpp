#include "app/cli/sizing_commands.h"

#include "app/cli/options.h"
#include "app/cli/read_commands.h"
#include "core/common/error.h"
#include "core/common/layout.h"
#include "core/common/text.h"
#include "core/experiment/masking.h"
#include "core/tables/json_output.h"
#include "core/tables/sizing_tables.h"

namespace kneepoint::cli {
namespace {

Machine toMachine(const QString& spec) {
    static const QStringList keys{"name", "cores", "reserved", "memory", "mbit", "ports", "price"};
    QMap<QString, QString> parts;
    for (const QString& part : spec.split(',', Qt::SkipEmptyParts)) {
        const QString key = part.section('=', 0, 0).trimmed().toLower();
        if (!keys.contains(key)) {
            throw InputError(Text::tr("--machine has no key `%1`; %2").arg(key, suggest(key, keys)));
        }
        parts[key] = part.section('=', 1).trimmed();
    }
    const auto number = [&](const QString& key) {
        return parts.contains(key) ? std::optional(toNumber(parts[key], "machine " + key)) : std::nullopt;
    };
    return {parts["name"],
            number("cores").value_or(0),
            number("reserved").value_or(0),
            number("memory"),
            number("mbit"),
            number("ports"),
            number("price")};
}

int size(const Invocation& invocation) {
    const SizingRequest request = sizingRequestOf(invocation);
    const RunRecord run = maskCredentials(namedRun(invocation));
    const Sizing sizing = sizeMachines(run, request);
    if (!sizing.model.value) {
        throw InputError(sizing.model.refusal);
    }
    QJsonObject json = sizingToJson(sizing);
    json["host"] = run.host;
    invocation.print(json, sizingConclusion(sizing).text() + '\n' + section({describeModel(sizing)}) + '\n' +
                               toPlainText(sizingTable(sizing)) + section(textsOf(sizing.caveats), "- "));
    return ExitDone;
}

} // namespace

QList<QCommandLineOption> sizingOptions() {
    return {
        {"cores", Text::tr("CPU budgets to size, between commas (default 2,4,8,16)."), "LIST"},
        {"machine",
         Text::tr("A machine to size, such as name=large,cores=8,reserved=25,memory=16,mbit=1000,ports=2000,price=90 "
                  "(percent, GiB, Mbit/s). Only cores is required. Repeatable."),
         "SPEC"},
        {"headroom", Text::tr("The highest CPU use allowed, in percent (default 60)."), "PERCENT"},
        {"model", Text::tr("least-squares (default) or ratio."), "NAME"},
        {"base", Text::tr("With --per-unit, a typed model: the cores used at no load."), "CORES"},
        {"per-unit", Text::tr("The cores used for each unit of work."), "CORES"},
        {"room-size", Text::tr("People in a room, or a mix such as 2:60,5:30,12:10."), "N"},
        {"layout", Text::tr("Whom each person sees: all (default), speaker, or a grid such as 5x5."), "LAYOUT"},
        {"demand", Text::tr("Also gives the nodes for this many participants (with --room-size) or units."), "N"},
        {"workload", Text::tr("Which workload to size, if they took turns."), "NAME"},
        {"probe", Text::tr("Which probe's CPU to use (default: the sum of all)."), "NAME"}};
}

SizingRequest sizingRequestOf(const Invocation& invocation) {
    const auto number = [&](const QString& option) { return numberOption(invocation, option); };
    SizingRequest request;
    if (invocation.has("cores") || invocation.has("machine")) {
        request.machines.clear();
    }
    for (const QString& list : invocation.values("cores")) {
        for (const QString& cores : list.split(',')) {
            request.machines.append(Machine{.cores = toNumber(cores, "cores")});
        }
    }
    for (const QString& spec : invocation.values("machine")) {
        request.machines << toMachine(spec);
    }
    if (invocation.has("model")) {
        request.method = toChoice(costMethodName, invocation.value("model"), "model");
    }
    if (invocation.has("base") || invocation.has("per-unit")) {
        if (!invocation.has("base") || !invocation.has("per-unit") ||
            (invocation.has("model") && request.method != CostMethod::Typed)) {
            throw InputError(Text::tr("Give --base and --per-unit together, and without --model."));
        }
        request.method = CostMethod::Typed;
    }
    request.base = number("base").value_or(0);
    request.perUnit = number("per-unit").value_or(0);
    request.headroomPercent = number("headroom").value_or(request.headroomPercent);
    request.rooms = {RoomMix::parseShares(invocation.value("room-size")), tilesInLayout(invocation.value("layout"))};
    request.demand = number("demand");
    request.workload = invocation.value("workload");
    request.probe = invocation.value("probe");
    return request;
}

Command sizeCommand() {
    return {"size", "RUN", 1, 1, Text::tr("Prints a sizing table from a run's healthy stages."), sizingOptions(), size};
}

} // namespace kneepoint::cli
