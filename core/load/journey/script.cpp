#include "core/load/journey/script.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

using enum TextTemplate::Escape;

/// A step's request starts from the workload's address, headers and connection settings.
Settings requestSettings(const Settings& step, const Settings& workload, const QString& url) {
    QJsonObject json = workload.json();
    json.remove("step");
    for (const QString key : {"method", "body", "form", "expect_status", "follow_redirects"}) {
        json.insert(key, step.json()[key]);
    }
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

Millis thinkTimeOf(const Script& script, qsizetype stepsLeftOut) {
    Millis longest{0};
    for (const Journey& journey : script.journeys) {
        Millis sum{0};
        for (const int index : journey.steps.mid(0, journey.steps.size() - stepsLeftOut)) {
            sum += script.steps[static_cast<std::size_t>(index)].thinkTime;
        }
        longest = std::max(longest, sum);
    }
    return longest;
}

} // namespace

Step::Step(const Settings& step, const Settings& workload, int number)
    : settings(step), kind(stepKindName.parse(step.text("kind")).value_or(StepKind::Http)),
      name(step.has("name") ? step.text("name") : QStringLiteral("step %1").arg(number)),
      key(SeriesLabel::Step, name, number), thinkTime(step.duration("think_time")), message(step),
      topic(step.text("topic"), None), payload(step.text(kind == StepKind::PhoenixJoin ? "join" : "value"), Json),
      form(templatesOf(step.textMap("form"), None)),
      expectedBody(step.text(kind == StepKind::Http ? "expect_body" : "expect"), kind == StepKind::Http ? None : Json) {
    if (step.has("url")) {
        request.emplace(requestSettings(step, workload, step.text("url")));
    }
    const QMap<QString, QString> rules = step.textMap("extract");
    for (const auto& [valueName, rule] : rules.asKeyValueRange()) {
        try {
            keepsBody = extractions.insert(Values::keyOf(valueName), Extraction(rule))->readsBody() || keepsBody;
        } catch (const InputError& error) {
            throw StepFault{{"extract", Text::tr("`%1`: %2").arg(valueName, error.message()), "step", number - 1}};
        }
    }
    const QMap<QString, QString> expected = step.textMap("expect_values");
    for (const auto& [valueName, text] : expected.asKeyValueRange()) {
        expectedValues.insert(Values::keyOf(valueName), {text, None});
    }
}

QStringList Step::keys() const {
    return (request ? request->keys() : QStringList()) + message.keys() + topic.keys() + payload.keys() + keysIn(form) +
           expectedBody.keys();
}

Script::Script(const Settings& workload) : settings(workload), byRate(workload.text("mode") == u"rate") {
    const QMap<QString, QString> weights = workload.textMap("weights");
    for (const Settings& step : workload.tables("step")) {
        const Step& added = steps.emplace_back(step, workload, static_cast<int>(steps.size()) + 1);
        if (added.request && !added.request->isLink()) {
            hosts << added.request->sample().redirectHosts;
        }
        listens = listens || (added.kind == StepKind::Message && added.message.onlyListens());
        if (const QString name = step.text("journey");
            !name.isEmpty() && std::ranges::count(journeys, name, &Journey::name) == 0) {
            journeys.append({name, SeriesKey(SeriesLabel::Journey, name, static_cast<int>(journeys.size()) + 1),
                             weights.value(name, "1").toInt()});
        }
    }
    hosts.removeDuplicates();
    if (journeys.isEmpty()) {
        journeys.emplace_back();
    }
    for (int index = 0; Step & step : steps) {
        if (step.request) {
            step.request->allowHosts(hosts);
        }
        if (step.settings.flag("once")) {
            login.steps << index;
        }
        for (Journey& journey : journeys) {
            if (!step.settings.flag("once") &&
                (!step.settings.has("journey") || step.settings.text("journey") == journey.name)) {
                journey.steps << index;
            }
        }
        ++index;
    }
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

QStringList Script::accountKeys() const {
    QStringList needed;
    for (const Journey& journey : journeys) {
        QStringList known;
        const auto need = [&](const QStringList& keys) {
            std::ranges::copy_if(keys, std::back_inserter(needed),
                                 [&](const QString& key) { return !known.contains(key); });
        };
        need(keysIn(templatesOf(settings.textMap("cookies"), Header)));
        for (const int index : login.steps + journey.steps) {
            const Step& step = steps[static_cast<std::size_t>(index)];
            need(step.keys());
            known << step.extractions.keys();
            need(keysIn(step.expectedValues));
        }
    }
    return needed;
}

Millis Script::thinkTimeWithin() const {
    return thinkTimeOf(*this, 1);
}

Millis Script::thinkTimeInAll() const {
    return thinkTimeOf(*this, 0) + settings.duration("think_time");
}

} // namespace kneepoint
