#include "app/cli/sizing_commands.h"

#include "app/cli/read_commands.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/exchange/evidence_folder.h"
#include "core/exchange/export.h"
#include "core/exchange/json_output.h"
#include "core/exchange/run_tables.h"
#include "core/exchange/sizing_tables.h"
#include "core/experiment/suggest.h"

#include <QFileInfo>

#include <cmath>

namespace kneepoint::cli {
namespace {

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

double toNumber(QString text, const QString& option) {
    bool valid = false;
    const double number = text.remove('%').toDouble(&valid);
    if (!valid || !std::isfinite(number)) {
        throw InputError(Text::tr("--%1 takes a number, with a point for decimals, not `%2`.").arg(option, text));
    }
    return number;
}

template <typename Enum, std::size_t Count>
Enum toChoice(const EnumNames<Enum, Count>& names, const QString& text, const QString& option) {
    const auto choice = names.parse(text.toLower());
    if (!choice) {
        throw InputError(Text::tr("--%1 does not take `%2`; %3")
                             .arg(option, text, suggest(text, QStringList(names.names.begin(), names.names.end()))));
    }
    return *choice;
}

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

SizingRequest sizingRequestOf(const Invocation& invocation) {
    const auto number = [&](const QString& option) {
        return invocation.has(option) ? std::optional(toNumber(invocation.value(option), option)) : std::nullopt;
    };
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
    request.rooms = {RoomMix::parseShares(invocation.value("room-size")),
                     RoomMix::parseLayout(invocation.value("layout"))};
    request.demand = number("demand");
    request.workload = invocation.value("workload");
    request.probe = invocation.value("probe");
    return request;
}

int size(const Invocation& invocation) {
    const SizingRequest request = sizingRequestOf(invocation);
    const RunRecord run = namedRun(invocation);
    const Sizing sizing = sizeMachines(run, request);
    if (!sizing.model.value) {
        throw InputError(sizing.model.refusal);
    }
    QJsonObject json = sizingToJson(sizing);
    json["host"] = run.host;
    invocation.print(json, sizingConclusion(sizing) + '\n' + section({describeModel(sizing)}) + '\n' +
                               toPlainText(sizingTable(sizing)) + section(sizing.caveats, "- "));
    return ExitDone;
}

int exportFile(const Invocation& invocation) {
    const QString output = invocation.value("output");
    const QString formatName = invocation.has("format") ? invocation.value("format") : QFileInfo(output).suffix();
    if (formatName.isEmpty() || (formatName == u"evidence" && output.isEmpty())) {
        throw InputError(Text::tr("Give --format csv, md or json, or --format evidence and a folder as --output."));
    }
    if (formatName == u"evidence") {
        exportEvidence(namedRun(invocation), output);
        invocation.print(QJsonObject{{"output", output}, {"format", formatName}}, Text::tr("Wrote %1\n").arg(output));
        return ExitDone;
    }
    const ExportFormat format = toChoice(exportFormatName, formatName, "format");
    const bool sizingAsked = std::ranges::any_of(
        sizingOptions(), [&](const QCommandLineOption& option) { return invocation.has(option.names().first()); });
    ExportContent content =
        format == ExportFormat::Csv && sizingAsked ? ExportContent::Sizing : ExportContent::Everything;
    if (invocation.has("table")) {
        content = toChoice(exportContentName, invocation.value("table"), "table");
    }
    const QByteArray bytes = exportRun(namedRun(invocation), sizingRequestOf(invocation), format, content);
    if (output.isEmpty() || output == u"-") {
        printOut(QString::fromUtf8(bytes));
    } else if (QFileInfo(output) == QFileInfo(invocation.storePath())) {
        throw InputError(Text::tr("--output names the run store itself."));
    } else {
        writeFile(output, bytes);
        invocation.print(QJsonObject{{"output", output}, {"format", exportFormatName(format)}},
                         Text::tr("Wrote %1\n").arg(output));
    }
    return ExitDone;
}

} // namespace

Command sizeCommand() {
    return {"size", "RUN", 1, 1, Text::tr("Prints a sizing table from a run's healthy stages."), sizingOptions(), size};
}

Command exportCommand() {
    const QList<QCommandLineOption> options{
        {"format", Text::tr("csv, md or json (default: the output's extension), or evidence for a folder."), "FORMAT"},
        {{"o", "output"}, Text::tr("The file to write (default: standard output)."), "PATH"},
        {"table",
         Text::tr(
             "stages, sizing or all (default). CSV holds one table: sizing if a sizing option is given, else stages."),
         "TABLE"}};
    return {"export",  "RUN", 1, 1, Text::tr("Writes a run's results and sizing to a file."), options + sizingOptions(),
            exportFile};
}

} // namespace kneepoint::cli
