#include "core/load/journey/script.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/load/values/value_source.h"

namespace kneepoint {
namespace {

using enum Escape;

/// A journey's requests are assumed to take this long, to estimate how many users a rate keeps busy.
constexpr Millis likelyBusyTime = 250ms;

/// A step's request starts from the workload's address and headers.
Settings requestSettings(const Settings& step, const Settings& workload, const QString& url) {
    QJsonObject json = step.json();
    json[fileNamesKey] = workload.json()[fileNamesKey];
    QMap<QString, QString> headers = workload.textMap("headers");
    const QMap<QString, QString> own = step.textMap("headers");
    headers.removeIf(
        [names = own.keys()](const auto& entry) { return names.contains(entry.key(), Qt::CaseInsensitive); });
    headers.insert(own);
    json["headers"] = toJsonObject(headers);
    QString base = workload.text("url");
    base.chop(base.endsWith('/') ? 1 : 0);
    json["url"] = url.startsWith('/') ? QString(base + url) : url;
    return Settings(json);
}

bool extracts(const Settings& step, const QString& key) {
    return std::ranges::count(step.textMap("extract").keys(), key, Values::keyOf) > 0;
}

/// A shared header such as `Bearer {{token}}` is left out of the steps that come before its value is extracted.
Settings workloadAsOfStep(const Settings& workload, const QList<Settings>& steps, qsizetype index) {
    const auto isStillUnknown = [&](const QString& key) {
        const auto gives = [&](const Settings& step) { return extracts(step, key); };
        const auto hasGiven = [&](const Settings& step) {
            return gives(step) && (!step.has("journey") || step.text("journey") == steps[index].text("journey"));
        };
        return std::ranges::none_of(steps.first(index), hasGiven) && std::ranges::any_of(steps, gives) &&
               !ValueSource::offers(workload, key);
    };
    QMap<QString, QString> headers = workload.textMap("headers");
    headers.removeIf([&](const auto& header) {
        return std::ranges::any_of(TextTemplate(header.value(), None).keys(), isStillUnknown);
    });
    QJsonObject json = workload.json();
    json["headers"] = toJsonObject(headers);
    return Settings(json);
}

Millis thinkTimeOf(const Script& script, const Journey& journey, qsizetype stepsLeftOut) {
    Millis sum{0};
    for (const int index : journey.steps.mid(0, journey.steps.size() - stepsLeftOut)) {
        sum += script.steps[static_cast<std::size_t>(index)].thinkTime;
    }
    return sum;
}

Millis meanThinkTime(const Script& script, qsizetype stepsLeftOut) {
    Seconds sum{0};
    double weights = 0;
    for (const Journey& journey : script.journeys) {
        sum += Seconds(thinkTimeOf(script, journey, stepsLeftOut)) * journey.weight;
        weights += journey.weight;
    }
    return std::chrono::round<Millis>(sum / std::max(1.0, weights));
}

Millis longestThinkTime(const Script& script, qsizetype stepsLeftOut) {
    Millis longest{0};
    for (const Journey& journey : script.journeys) {
        longest = std::max(longest, thinkTimeOf(script, journey, stepsLeftOut));
    }
    return longest;
}

} // namespace

Step::Step(const Settings& step, const Settings& workload, int number)
    : settings(step), kind(stepKindName.parse(step.text("kind")).value_or(StepKind::Http)),
      name(stepName(step.json(), number)), key(SeriesLabel::Step, name, number), thinkTime(step.duration("think_time")),
      message(step), topic(step.text("topic"), None),
      payload(step.text(kind == StepKind::PhoenixJoin ? "join" : "value"), JsonValue),
      form(kind == StepKind::LiveViewEvent ? formTemplate(step.textMap("form")) : TextTemplate()),
      expectedBody(step.text(kind == StepKind::Http ? "expect_body" : "expect"),
                   kind == StepKind::Http ? None : JsonString),
      expectedStatuses(step.integers("expect_status")), followsRedirects(step.flag("follow_redirects")) {
    if (step.has("url")) {
        request.emplace(requestSettings(step, workload, step.text("url")));
    }
    const QMap<QString, QString> rules = step.textMap("extract");
    for (const auto& [valueName, rule] : rules.asKeyValueRange()) {
        try {
            keepsBody = extractions.insert(Values::keyOf(valueName), Extraction(rule))->readsBody() || keepsBody;
        } catch (const InputError& error) {
            throw SettingsFault{{"extract", Text::tr("`%1`: %2").arg(valueName, error.message())}};
        }
    }
    const QMap<QString, QString> expected = step.textMap("expect_values");
    for (const auto& [valueName, text] : expected.asKeyValueRange()) {
        expectedValues.insert(Values::keyOf(valueName), {text, None});
    }
}

QStringList Step::keys() const {
    return (request ? request->keys() : QStringList()) + message.keys() + topic.keys() + payload.keys() + form.keys() +
           expectedBody.keys();
}

Script::Script(const Settings& workload)
    : settings(workload), hosts(redirectHostsIn(workload)), byRate(workload.text("mode") == u"rate"),
      cookies(templatesOf(workload.textMap("cookies"), Header)), freshCookies(workload.flag("fresh_cookies")),
      freshConnections(workload.flag("fresh_connections")), reloginStatuses(workload.integers("relogin_on")),
      reloginEvery(workload.has("relogin_every") ? std::optional(workload.duration("relogin_every")) : std::nullopt),
      timeout(workload.duration("timeout")), thinkTime(workload.duration("think_time")),
      longestMessage(static_cast<std::size_t>(workload.integer("max_message_kib")) * 1024) {
    readSteps();
    sortStepsIntoJourneys();
    markLivePages();
}

void Script::readSteps() {
    const QList<Settings> written = settings.tables("step");
    for (const Settings& step : written) {
        const int index = static_cast<int>(steps.size());
        const Settings shared = workloadAsOfStep(settings, written, index);
        const Step& added = steps.emplace_back(readEntry("step", index, [&] { return Step(step, shared, index + 1); }));
        if (added.request && !added.request->isLink()) {
            hosts << added.request->server().host();
        }
        listens = listens || (added.kind == StepKind::Message && added.message.onlyListens());
    }
    hosts.removeDuplicates();
}

void Script::sortStepsIntoJourneys() {
    const QMap<QString, QString> weights = settings.textMap("weights");
    for (const Step& step : steps) {
        if (const QString name = step.settings.text("journey");
            !name.isEmpty() && std::ranges::count(journeys, name, &Journey::name) == 0) {
            journeys.append({name, SeriesKey(SeriesLabel::Journey, name, static_cast<int>(journeys.size()) + 1),
                             weights.value(name, "1").toInt()});
        }
    }
    if (journeys.isEmpty()) {
        journeys.emplace_back();
    }
    for (int index = 0; index < std::ssize(steps); ++index) {
        const Settings& step = steps[static_cast<std::size_t>(index)].settings;
        if (step.flag("once")) {
            login.steps << index;
            continue;
        }
        for (Journey& journey : journeys) {
            if (!step.has("journey") || step.text("journey") == journey.name) {
                journey.steps << index;
            }
        }
    }
}

void Script::markLivePages() {
    for (const Journey& journey : std::as_const(journeys)) {
        Step* page = nullptr;
        for (const int index : login.steps + journey.steps) {
            Step& step = steps[static_cast<std::size_t>(index)];
            if (step.kind == StepKind::Http) {
                page = &step;
            } else if (step.kind == StepKind::LiveViewJoin && page != nullptr) {
                page->readsLivePage = page->keepsBody = true;
            }
        }
    }
}

QStringList Script::keysFromFiles() const {
    QStringList needed;
    for (const Journey& journey : journeys) {
        QStringList known;
        const auto need = [&](const QStringList& keys) {
            std::ranges::copy_if(keys, std::back_inserter(needed),
                                 [&](const QString& key) { return !known.contains(key); });
        };
        need(keysIn(cookies));
        for (const int index : login.steps + journey.steps) {
            const Step& step = steps[static_cast<std::size_t>(index)];
            need(step.keys());
            known << step.extractions.keys();
            need(keysIn(step.expectedValues));
        }
    }
    return needed;
}

QStringList Script::keysOfLogin() const {
    QStringList keys = keysIn(cookies);
    for (const int index : login.steps) {
        keys << steps[static_cast<std::size_t>(index)].keys();
    }
    return keys;
}

bool Script::loginUsesSequence() const {
    return std::ranges::any_of(login.steps, [this](int index) {
        return compactJson(steps[static_cast<std::size_t>(index)].settings.json()).toLower().contains("$sequence");
    });
}

int Script::poolOf(std::optional<int> accounts) const {
    return std::min(settings.integer("max_users"), accounts.value_or(std::numeric_limits<int>::max()));
}

std::function<int(int)> Script::usersAtFirst(std::optional<int> accounts) const {
    if (!byRate) {
        return std::identity();
    }
    return [pool = poolOf(accounts), length = toSeconds(thinkTimeWithin() + likelyBusyTime)](int rate) {
        return static_cast<int>(std::min<double>(std::ceil(rate * length), pool));
    };
}

Millis Script::thinkTimeWithin() const {
    return longestThinkTime(*this, 1);
}

Millis Script::thinkTimeInAll() const {
    return longestThinkTime(*this, 0) + thinkTime;
}

Millis Script::meanThinkTimeWithin() const {
    return meanThinkTime(*this, 1);
}

Millis Script::meanThinkTimeInAll() const {
    return meanThinkTime(*this, 0) + thinkTime;
}

} // namespace kneepoint
