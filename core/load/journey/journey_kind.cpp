#include "core/load/journey/journey_kind.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/load/arrivals.h"
#include "core/load/held/held_fields.h"
#include "core/load/http/http_fields.h"
#include "core/load/journey/journey_workload.h"
#include "core/load/journey/script.h"
#include "core/load/journey/step_fields.h"
#include "core/load/route.h"
#include "core/load/values/value_source.h"

namespace kneepoint {
namespace {

using enum FieldType;

constexpr int mostSteps = 200;
constexpr qsizetype mostJourneys = 16;

Fields fields() {
    Field thinkTime = httpField("think_time");
    thinkTime.help = Text::tr("A pause after each journey, when the level counts users.");
    thinkTime.advanced = false;
    Field timeout = httpField("timeout");
    timeout.help = Text::tr("How long each step may take.");
    const Fields main{
        {.key = "url", .label = Text::tr("Base URL"), .example = "http://127.0.0.1:4000", .required = true},
        {.key = "mode",
         .type = Choice,
         .label = Text::tr("Level counts"),
         .help = Text::tr("users: each starts a journey when its last has ended. rate: journeys a second on a fixed "
                          "schedule, however slow the server."),
         .fallback = "users",
         .choices = {"users", "rate"},
         .suggestions = suggesting({{"users", {Text::tr("Users")}}, {"rate", {Text::tr("Journeys a second")}}})},
        arrivalsField(),
        thinkTime};
    const Fields more{
        {.key = "weights",
         .type = TextMap,
         .label = Text::tr("Weights"),
         .help = Text::tr("How often each journey of a mix is taken."),
         .example = "browse: 3",
         .advanced = true},
        httpField("headers"),
        {.key = "cookies",
         .type = TextMap,
         .label = Text::tr("Cookies"),
         .help = Text::tr("The cookies that each user starts with."),
         .example = "session: ${env:SESSION}",
         .advanced = true,
         .group = FieldGroup::Login},
        {.key = "fresh_cookies",
         .type = Boolean,
         .label = Text::tr("Fresh cookies"),
         .help = Text::tr("Each journey starts as a new visitor."),
         .fallback = false,
         .advanced = true},
        {.key = "fresh_connections",
         .type = Boolean,
         .label = Text::tr("Fresh connections"),
         .help = Text::tr("Each journey opens new connections. The default follows “Fresh cookies”."),
         .advanced = true,
         .fallbackFor = [](const QJsonObject& values) { return QJsonValue(values["fresh_cookies"].toBool()); }},
        {.key = "relogin_on",
         .type = IntegerList,
         .label = Text::tr("Log in again on status"),
         .help = Text::tr("On one of these statuses, the user repeats the login steps (those with once = true), and "
                          "then the step that got it."),
         .example = "401",
         .minimum = 300,
         .maximum = 599,
         .advanced = true,
         .group = FieldGroup::Login},
        {.key = "relogin_every",
         .type = Duration,
         .label = Text::tr("Log in again after"),
         .help = Text::tr(
             "Once this long has passed since a user's last login, the user logs in again before the next journey."),
         .example = "10m",
         .minimum = 100,
         .maximum = 604'800'000,
         .advanced = true,
         .group = FieldGroup::Login},
        {.key = "think_spread_percent",
         .type = Number,
         .label = Text::tr("Think time spread (%)"),
         .help = Text::tr("Each pause is up to this much shorter or longer, at random."),
         .example = "50",
         .fallback = 0,
         .maximum = 100,
         .advanced = true},
        {.key = "max_users",
         .type = Integer,
         .label = Text::tr("Most users"),
         .help = Text::tr("With a rate, journeys beyond this many wait, and the wait counts as latency."),
         .example = "1000",
         .fallback = 1000,
         .minimum = 1,
         .maximum = mostJourneyUsers,
         .advanced = true},
        {.key = "login_rate",
         .type = Integer,
         .label = Text::tr("Logins a second"),
         .help = Text::tr("How fast users log in before the stage starts."),
         .example = "50",
         .fallback = 50,
         .minimum = 1,
         .maximum = 100'000,
         .advanced = true,
         .group = FieldGroup::Login},
        {.key = "finish_within",
         .type = Duration,
         .label = Text::tr("Finish within"),
         .help = Text::tr("How long journeys may go on after the stage has ended."),
         .example = "10s",
         .fallback = 10'000,
         .maximum = 3'600'000,
         .advanced = true},
        timeout,
        longestMessageField(),
        httpField("http_version"),
        httpField("proxy"),
        httpField("redirect_hosts")};
    return main + inGroup(FieldGroup::Login, accountFields()) + more + routeFields() +
           Fields{dataField(),
                  {.key = "step",
                   .type = Tables,
                   .label = Text::tr("Step"),
                   .help = Text::tr("Each user takes these in order."),
                   .maximum = mostSteps,
                   .addLabel = Text::tr("Add a step"),
                   .entryFields = stepFields}};
}

void checkStep(const Step& step, const Script& script, Objections& require) {
    const bool http = step.kind == StepKind::Http;
    if (step.request) {
        step.request->check(http ? QStringList{"http", "https"} : QStringList{"ws", "wss", "http", "https"}, require);
        require(http || !script.settings.has("proxy"), "kind", Text::tr("sockets cannot go through the `proxy`"));
    }
    if (step.kind == StepKind::Message || step.kind == StepKind::PhoenixPush) {
        step.message.check(step.kind == StepKind::PhoenixPush, require);
    }
    checkPayload(step.payload, step.kind == StepKind::PhoenixJoin ? "join" : "value", require);
    require(step.payload.isEmpty() || step.form.isEmpty(), "form", Text::tr("give either `form` or `value`, not both"));
    for (const QString& key : step.expectedValues.keys()) {
        require(step.extractions.contains(key), "expect_values",
                Text::tr("this step does not `extract` `%1`").arg(key));
    }
    const bool once = step.settings.flag("once");
    require(!once || require.item < script.login.steps.size(), "once",
            Text::tr("steps with once = true must come first"));
    require(!once || !step.settings.has("journey"), "journey",
            Text::tr("a step with once = true cannot belong to a `journey`"));
    require(std::ranges::count(script.steps, step.name, &Step::name) == 1, "name",
            Text::tr("another step is named `%1`; give each its own `name`").arg(step.name));
}

/// Checks that each step on a socket comes after a step that opens that socket.
void checkOrder(const Script& script, const Journey& journey, Objections& require) {
    using enum StepKind;
    // This is the kind of the last step that opened or closed the socket.
    StepKind socket = Close;
    bool live = false;
    bool page = false;
    for (const int index : script.login.steps + journey.steps) {
        const Step& step = script.steps[static_cast<std::size_t>(index)];
        require.item = index;
        const auto follows = [&](bool holds, StepKind earlier) {
            require(holds, "kind", Text::tr("this step needs an earlier one of kind `%1`").arg(stepKindName(earlier)));
        };
        if (step.kind == WebSocket || (step.kind == PhoenixJoin && step.request)) {
            socket = step.kind;
        } else if (step.kind == Message) {
            follows(socket == WebSocket || (socket != Close && step.message.onlyListens()), WebSocket);
        } else if (step.kind == PhoenixJoin || step.kind == PhoenixPush) {
            require(socket == PhoenixJoin, "kind", Text::tr("this step needs a `phoenix_join` with a `url`"));
        } else if (step.kind == LiveViewJoin) {
            follows(page, Http);
        } else if (step.kind == LiveViewEvent) {
            follows(live, LiveViewJoin);
        } else if (step.kind == Close) {
            socket = Close;
        }
        page = page || step.kind == Http;
        live = (live || step.kind == LiveViewJoin) && step.kind != Close;
    }
}

void checkWhole(const Script& script, Objections& require) {
    const Settings& settings = script.settings;

    require(hasScheme(QUrl(settings.text("url")), {"http", "https", "ws", "wss"}) &&
                !QUrl(settings.text("url")).hasQuery(),
            "url", Text::tr("`url` must start with http:// or https://, name a host and have no query"));
    Route(settings).check(script.hosts, require);
    for (const QString key : {"relogin_on", "relogin_every"}) {
        require(!settings.has(key) || !script.login.steps.isEmpty(), key,
                Text::tr("`%1` repeats the steps with once = true, and there are none").arg(key));
    }
    require(!script.byRate || settings.duration("think_time") == 0ms, "think_time",
            Text::tr("`think_time` has no meaning with mode = \"rate\"; remove one of them"));
    require(script.byRate || settings.text("arrivals") == u"even", "arrivals",
            Text::tr("`arrivals` needs mode = \"rate\""));
    require(script.login.steps.isEmpty() || !settings.flag("fresh_cookies"), "fresh_cookies",
            Text::tr("`fresh_cookies` would undo the login that the steps with once = true make"));
    require(script.journeys.size() <= mostJourneys, "weights",
            Text::tr("a mix takes at most %1 journeys").arg(mostJourneys));
    const QMap<QString, QString> weights = settings.textMap("weights");
    for (const auto& [name, weight] : weights.asKeyValueRange()) {
        require(std::ranges::count(script.journeys, name, &Journey::name) > 0, "weights",
                Text::tr("no step belongs to a journey named `%1`").arg(name));
        require(weight.toInt() >= 1, "weights", Text::tr("the weight of `%1` must be a whole number from 1").arg(name));
    }
    const auto sends = [&](int index) { return script.steps[static_cast<std::size_t>(index)].kind != StepKind::Close; };
    require(std::ranges::all_of(script.journeys,
                                [&](const Journey& journey) { return std::ranges::any_of(journey.steps, sends); }),
            "step", Text::tr("a journey needs a step that sends something and is not taken only once; add one"));
    const ValueSource source(settings, script.keysFromFiles());
    require(!script.byRate || script.poolOf(source.mostUsers()) >= settings.integer("workers"), "workers",
            Text::tr("each worker needs a user of its own; lower `workers`"));
}

void check(const Settings& settings, Objections& require) {
    const Script script(settings);
    checkWhole(script, require);
    if (!require.found.isEmpty()) {
        return;
    }
    require.list = "step";
    for (const Step& step : script.steps) {
        ++require.item;
        checkStep(step, script, require);
    }
    for (const Journey& journey : script.journeys) {
        if (require.found.isEmpty()) {
            checkOrder(script, journey, require);
        }
    }
}

QList<Objection> warningsOf(const Script& script) {
    QList<Objection> warnings;
    for (int item = 0; const Step& step : script.steps) {
        if (step.kind == StepKind::Message) {
            warnings << step.message.warnings("step", item);
        } else if (step.request && warnings.isEmpty()) {
            warnings << step.request->warnings();
        }
        ++item;
    }
    return warnings;
}

WorkloadTraits traits(const Settings& settings) {
    const Script script(settings);
    // A step on a new socket connects and then waits for its reply, and the socket takes a moment to close.
    const Millis lastStep = 2 * settings.duration("timeout") + 1s;
    WorkloadTraits traits{.levelUnit = script.byRate ? LevelUnit::Arrivals : LevelUnit::Users,
                          .workUnit = WorkUnit::Requests,
                          .highestLevel = mostJourneyUsers,
                          .hosts = Route(settings).machinesBehind(script.hosts),
                          .longestDrain = settings.duration("finish_within") + lastStep,
                          .thinkTime = script.meanThinkTimeInAll(),
                          .rampTime = script.thinkTimeWithin(),
                          .meanRampTime = script.meanThinkTimeWithin(),
                          .warnings = warningsOf(script),
                          .loginSteps = static_cast<int>(script.login.steps.size()),
                          .arrivesAtRandom = arrivesAtRandom(settings)};
    std::ranges::transform(script.steps, std::back_inserter(*traits.steps), &Step::name);
    std::ranges::transform(script.journeys, std::back_inserter(*traits.steps), &Journey::name);
    traits.steps->removeAll(QString());
    const ValueSource source(settings, script.keysFromFiles());
    traits.usersAtFirst = script.usersAtFirst(source.mostUsers());
    if (!script.byRate) {
        source.limit(traits);
    }
    return traits;
}

} // namespace

WorkloadKind journeyKind() {
    return {{"journey",
             Text::tr("User journeys"),
             fields(),
             checkWith(check),
             traits,
             {{"finish_within", "10m"}, {"arrivals", QJsonValue()}}},
            makeJourneyWorkload};
}

} // namespace kneepoint
