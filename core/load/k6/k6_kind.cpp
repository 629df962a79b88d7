#include "core/load/k6/k6_kind.h"

#include "core/common/text.h"
#include "core/load/k6/k6_workload.h"
#include "core/load/named_hosts.h"

namespace kneepoint {
namespace {

using enum FieldType;

constexpr int mostUsers = 100'000;

Fields fields() {
    return {
        {.key = "script",
         .type = File,
         .label = Text::tr("Script"),
         .help = Text::tr(
             "One of its functions runs, at the stage's level. Its other scenarios and its thresholds are set aside."),
         .example = "test.js",
         .required = true,
         .runsCode = true},
        {.key = "mode",
         .type = Choice,
         .label = Text::tr("Level counts"),
         .help = Text::tr("users: k6's virtual users. rate: iterations a second on a fixed schedule."),
         .fallback = "users",
         .choices = {"users", "rate"}},
        {.key = "env",
         .type = TextMap,
         .label = Text::tr("Environment"),
         .help = Text::tr("The script reads them from __ENV."),
         .example = "BASE_URL: http://127.0.0.1:8080"},
        {.key = "function",
         .label = Text::tr("Function"),
         .help = Text::tr("The exported function to run."),
         .fallback = "default",
         .advanced = true},
        {.key = "max_users",
         .type = Integer,
         .label = Text::tr("Most users"),
         .help = Text::tr("With a rate, k6 drops an iteration when all of these are busy."),
         .example = "100",
         .fallback = 100,
         .minimum = 1,
         .maximum = mostUsers,
         .advanced = true},
        {.key = "finish_within",
         .type = Duration,
         .label = Text::tr("Finish within"),
         .help = Text::tr("How long iterations may go on after the stage has ended."),
         .example = "65s",
         .fallback = 65'000,
         .maximum = 3'600'000,
         .advanced = true}};
}

WorkloadTraits traits(const Settings& settings) {
    return {.levelUnit = settings.text("mode") == u"rate" ? LevelUnit::Arrivals : LevelUnit::Users,
            .workUnit = WorkUnit::Requests,
            .highestLevel = mostUsers,
            .hosts = hostsNamedIn(settings.textMap("env")),
            .longestDrain = settings.duration("finish_within") + longestK6Teardown,
            .extendable = false,
            .portable = false,
            .caveats = {KindCaveat::HidesUnfinishedWork},
            .steps = std::nullopt};
}

} // namespace

WorkloadKind k6Kind() {
    return {{"k6", Text::tr("A k6 script"), fields(), [](const Settings&) { return QList<Objection>(); }, traits},
            makeK6Workload};
}

} // namespace kneepoint
