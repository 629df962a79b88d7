#include "core/probes/drills/readiness_probe.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/experiment/tls_fields.h"
#include "core/metrics/server_series.h"
#include "core/probes/http_get.h"

#include <QUrl>

#include <condition_variable>
#include <thread>

namespace kneepoint {
namespace {

using enum FieldType;

constexpr qsizetype mostResponders = 100;

/// Polls on a thread of its own from the first stage to the last. An outage lasts from a failed attempt until the start
/// of a run of successes that lasts for `stable_for`.
class ReadinessProbe final : public Probe {
public:
    explicit ReadinessProbe(Settings settings) : m_settings(std::move(settings)) {}

    Gauges sample() override {
        const std::scoped_lock lock(m_mutex);
        const Polls polls = std::exchange(m_recent, {});
        Gauges gauges;
        for (const auto& [name, count] :
             {std::pair{"polls", polls.made}, {"polls_retried", polls.retried}, {"polls_failed", polls.failed}}) {
            gauges[series::increase(name)] = count;
        }
        if (polls.made > 0) {
            series::put(gauges, "ready_percent", 100 * (polls.made - polls.failed) / polls.made);
        }
        return gauges;
    }

    [[nodiscard]] bool reportsOn(Scope scope) const override { return scope == Scope::Load; }

    void mark(Scope /*scope*/) override {
        m_poller = std::jthread([this](const std::stop_token& stop) { pollUntil(stop); });
    }

    QList<EvidenceTable> report(Scope /*scope*/) override {
        m_poller = {};
        EvidenceTable responders{"responders", {"responder", "answers", "longest_absence_s"}};
        for (const auto& [name, seen] : m_responders.asKeyValueRange()) {
            responders.rows.append(
                {name, seen.answers, toSeconds(std::max(seen.longestAbsence, m_lastPoll - seen.last))});
        }
        return {{"readiness", {"polls", "retried", "failed"}, {{m_all.made, m_all.retried, m_all.failed}}}, responders};
    }

private:
    struct Polls {
        double made = 0;
        /// These polls were answered, but not at the first attempt.
        double retried = 0;
        double failed = 0;
    };

    struct Responder {
        int answers = 0;
        Instant last;
        Nanos longestAbsence{0};
    };

    void pollUntil(const std::stop_token& stop) {
        // A new connection each time lets a balancer choose anew.
        HttpGet::Options options{.headers = m_settings.textMap("headers"),
                                 .verifyTls = m_settings.flag("verify_tls"),
                                 .caFile = m_settings.text("ca_file"),
                                 .timeout = m_settings.duration("timeout"),
                                 .largestReply = mebibyte};
        options.headers["Connection"] = "close";
        HttpGet get(m_settings.text("url"), options);
        std::mutex idle;
        std::unique_lock lock(idle);
        const auto pauseUntil = [&](Instant until) {
            return !std::condition_variable_any().wait_until(lock, stop, until, [&] { return stop.stop_requested(); });
        };
        do {
            m_lastPoll = Clock::now();
            int attempts = 1;
            bool answered = attempt(get);
            for (; !answered && attempts <= m_settings.integer("retries"); ++attempts) {
                if (!pauseUntil(Clock::now() + m_settings.duration("retry_after"))) {
                    return;
                }
                answered = attempt(get);
            }
            const std::scoped_lock counting(m_mutex);
            for (Polls* polls : {&m_recent, &m_all}) {
                *polls = {polls->made + 1, polls->retried + (answered && attempts > 1 ? 1 : 0),
                          polls->failed + (answered ? 0 : 1)};
            }
        } while (pauseUntil(m_lastPoll + m_settings.duration("interval")));
    }

    bool attempt(HttpGet& get) {
        const Instant began = Clock::now();
        try {
            const QByteArray body = get.fetch();
            onAnswer(m_settings.has("identity_key")
                         ? QJsonDocument::fromJson(body)[m_settings.text("identity_key")].toVariant().toString()
                         : get.header(m_settings.text("identity_header")));
            return true;
        } catch (const Error& error) {
            if (!m_downSince) {
                m_downSince = began;
                reportEvent({.kind = Event::Kind::Down, .subject = error.message()}, began);
            }
            m_upSince.reset();
            return false;
        }
    }

    void onAnswer(const QString& identity) {
        const Instant now = Clock::now();
        if (const QString name = identity.simplified().left(100);
            !name.isEmpty() && (m_responders.size() < mostResponders || m_responders.contains(name))) {
            Responder& seen = m_responders[name];
            seen = {seen.answers + 1, now, seen.answers == 0 ? 0ns : std::max(seen.longestAbsence, now - seen.last)};
        }
        m_upSince = m_upSince.value_or(now);
        if (m_downSince && now - *m_upSince >= m_settings.duration("stable_for")) {
            reportEvent(
                {.kind = Event::Kind::Recovered, .length = *m_upSince - *std::exchange(m_downSince, std::nullopt)},
                *m_upSince);
        }
    }

    Settings m_settings;
    /// The mutex guards the counts of polls. The other members belong to the polling thread until it has ended.
    std::mutex m_mutex;
    Polls m_recent;
    Polls m_all;
    QMap<QString, Responder> m_responders;
    Instant m_lastPoll;
    std::optional<Instant> m_downSince;
    std::optional<Instant> m_upSince;
    std::jthread m_poller;
};

Fields fields() {
    const auto time = [](const QString& key, const QString& label, const QString& help, int millis, double longest) {
        return Field{.key = key,
                     .type = Duration,
                     .label = label,
                     .help = help,
                     .example = "1s",
                     .fallback = millis,
                     .minimum = 20,
                     .maximum = longest,
                     .advanced = true};
    };
    const Fields own{
        {.key = "url",
         .label = Text::tr("URL"),
         .help = Text::tr("The target is ready when this answers with a status from 200 to 299."),
         .example = "http://127.0.0.1:8080/healthz",
         .required = true},
        {.key = "identity_header", .label = Text::tr("Who answered: header"), .example = "X-Served-By"},
        {.key = "identity_key", .label = Text::tr("Who answered: JSON key"), .example = "node", .advanced = true},
        {.key = "retries",
         .type = Integer,
         .label = Text::tr("Retries"),
         .help = Text::tr("A poll counts as failed only if this many retries fail too."),
         .example = "2",
         .fallback = 2,
         .maximum = 100,
         .advanced = true},
        time("interval", Text::tr("Interval"), {}, 250, 60'000),
        time("retry_after", Text::tr("Retry after"), {}, 100, 60'000),
        time("timeout", Text::tr("Timeout"), {}, 1000, 4000),
        time("stable_for", Text::tr("Stable for"),
             Text::tr("An outage is over once no attempt has failed for this long."), 1000, 600'000),
        {.key = "headers",
         .type = TextMap,
         .label = Text::tr("Headers"),
         .example = "Host: shop.example",
         .advanced = true}};
    return own + tlsFields();
}

QList<Objection> check(const Settings& settings) {
    if (!isHttpAddress(settings.text("url"))) {
        return {{"url", Text::tr("`url` must start with http:// or https:// and name a host and a valid port")}};
    }
    return {};
}

} // namespace

ProbeKind readinessKind() {
    return {{.name = "readiness",
             .label = Text::tr("A readiness poll"),
             .fields = fields(),
             .check = check,
             .givesCpu = [](const Settings&) { return false; }},
            [](const Settings& settings, const std::shared_ptr<TargetProcesses>&) {
                return std::make_unique<ReadinessProbe>(settings);
            }};
}

} // namespace kneepoint
