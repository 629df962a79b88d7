#include "core/load/command/command_kind.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/load/named_hosts.h"

namespace kneepoint {
namespace {

using enum FieldType;

Fields fields() {
    return {{.key = "command",
             .type = Command,
             .label = Text::tr("Command"),
             .help = Text::tr("A shell command, run in the experiment's folder, that speaks the worker protocol on its "
                              "standard input and output."),
             .example = "python3 worker.py",
             .required = true,
             .runsCode = true},
            {.key = "settings",
             .type = TextMap,
             .label = Text::tr("Settings"),
             .help = Text::tr("The program reads them on its standard input, so they may be secrets."),
             .example = "url: http://127.0.0.1:8080"},
            {.key = "level_counts",
             .type = Choice,
             .label = Text::tr("Level counts"),
             .help = Text::tr("How charts and the analysis are to read the level."),
             .fallback = "level",
             .choices = {"level", "connections", "rate", "users", "arrivals"}},
            {.key = "timeout",
             .type = Duration,
             .label = Text::tr("Timeout"),
             .help = Text::tr("How long it may take to send its final frame after the stage."),
             .example = "10s",
             .fallback = 10'000,
             .maximum = 3'600'000,
             .advanced = true}};
}

WorkloadTraits traits(const Settings& settings) {
    return {.levelUnit = *levelUnitName.parse(settings.text("level_counts")),
            .workUnit = WorkUnit::Requests,
            .highestLevel = highestLevel,
            .hosts = hostsNamedIn(settings.textMap("settings")),
            .longestDrain = settings.duration("timeout"),
            .workerCommand = settings.text("command"),
            .extendable = false,
            .portable = false,
            .families = family::attempts,
            .steps = std::nullopt,
            .followsProfile = false};
}

} // namespace

WorkloadKind commandKind() {
    return {
        {"command", Text::tr("Your own program"), fields(), [](const Settings&) { return QList<Objection>(); }, traits},
        [](boost::asio::io_context&, const WorkerConfig&) -> std::unique_ptr<Workload> {
            throw Error(Text::tr("a `command` takes the place of this worker"));
        }};
}

} // namespace kneepoint
