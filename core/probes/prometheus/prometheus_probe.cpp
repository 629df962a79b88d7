#include "core/probes/prometheus/prometheus_probe.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/metrics/server_series.h"
#include "core/probes/prometheus/access.h"
#include "core/probes/prometheus/query.h"

namespace kneepoint {
namespace prometheus {
namespace {

constexpr qsizetype mostReplicas = 32;
constexpr qsizetype mostSeries = 50;
// Every reading is stored, so this limit keeps an endpoint with unbounded labels from filling the store.
constexpr qsizetype mostCounters = 500;

QStringList urlsOf(const Settings& settings) {
    static const QRegularExpression separators(R"([\s,]+)");
    return settings.text("url").split(separators, Qt::SkipEmptyParts);
}

QMap<QString, QString> seriesOf(const Settings& settings) {
    // LiveKit leaves a labelled series out until its first event.
    static const QMap<QString, QString> liveKit{
        {"packets_out_per_s", R"(rate(livekit_packet_total{direction="outgoing"}) or 0)"},
        {"packets_in_per_s", R"(rate(livekit_packet_total{direction="incoming"}) or 0)"},
        {"loss_out_percent",
         R"(percent(livekit_packet_loss_total{direction="outgoing"}, livekit_packet_total{direction="outgoing",transmission!="retransmit"}) or 0)"},
        {"nacks_per_s", "rate(livekit_nack_total) or 0"},
        {"participants", "livekit_participant_total"},
        {"subscribed_tracks", "livekit_track_subscribed_total or 0"}};
    QMap<QString, QString> series = settings.text("preset") == u"livekit" ? liveKit : QMap<QString, QString>();
    series.insert(settings.textMap("series"));
    return series;
}

class PrometheusProbe final : public Probe {
public:
    // LiveKit adds to its counters in batches, five seconds apart.
    explicit PrometheusProbe(const Settings& settings)
        : m_liveKit(settings.text("preset") == u"livekit"), m_window(m_liveKit ? 5 : 1),
          m_givesCpu(settings.flag("cpu")) {
        for (const QString& url : urlsOf(settings)) {
            m_replicas.push_back({{url, accessOptions(settings, 900ms)}, {}, {}});
        }
        const QMap<QString, QString> series = seriesOf(settings);
        for (const auto& [name, text] : series.asKeyValueRange()) {
            m_queries.emplace_back(name, Query(text));
        }
    }

    Gauges sample() override {
        const QMap<QString, Observation> answered = scrapeAll();
        const QList<Observation> all = answered.values();
        // A sum with a replica missing would pass for the whole.
        const bool whole = all.size() == std::ssize(m_replicas);
        Gauges gauges;
        for (const auto& [name, query] : m_queries) {
            if (const auto why = query.missingIn(all.first().current);
                why && std::ranges::all_of(all, [&, &query = query](const Observation& each) {
                    return query.missingIn(each.current).has_value();
                })) {
                warn(Text::tr("series `%1`: %2").arg(name, *why));
            }
            if (whole) {
                query.addParts(gauges, name, all);
            }
            for (auto replica = answered.begin(); replica != answered.end() && m_replicas.size() > 1; ++replica) {
                query.addParts(gauges, name + replica.key(), {*replica});
            }
        }
        if (m_replicas.size() > 1) {
            gauges[series::numerator("replicas_down")] = static_cast<double>(std::ssize(m_replicas) - all.size());
            gauges[series::denominator("replicas_down")] = 1;
        }
        addCharted(gauges);
        addIncreases(gauges, all);
        if (m_givesCpu && whole) {
            addProcess(gauges, all);
        }
        reportFound(Text::tr("%1 series at %n endpoint(s)", nullptr, static_cast<int>(all.size()))
                        .arg(all.first().current.size()));
        return gauges;
    }

private:
    struct Replica {
        HttpGet get;
        std::optional<Scrape> last;
        Instant scraped;
    };

    /// The result is keyed by the suffix of each replica's own series, such as "@1".
    QMap<QString, Observation> scrapeAll() {
        QMap<QString, Observation> answered;
        QString failure;
        for (std::size_t index = 0; index < m_replicas.size(); ++index) {
            Replica& replica = m_replicas[index];
            try {
                const Instant now = Clock::now();
                const Scrape scrape = parseExposition(QString::fromUtf8(replica.get.fetch()), now);
                if (m_liveKit && !Selector("livekit_participant_total").sum(scrape)) {
                    throw Error(Text::tr("the endpoint has no LiveKit metrics"));
                }
                answered['@' + QString::number(index + 1)] = {
                    scrape, replica.last ? std::optional(takeIncreases(*replica.last, scrape)) : std::nullopt,
                    now - std::exchange(replica.scraped, now)};
                replica.last = replica.last.value_or(scrape);
            } catch (const Error& error) {
                failure = error.message();
            }
        }
        return answered.isEmpty() ? throw Error(failure) : answered;
    }

    void addCharted(Gauges& gauges) {
        m_recent = m_recent.last(std::min(m_recent.size(), m_window - 1)) << gauges;
        Gauges sums;
        for (const Gauges& parts : std::as_const(m_recent)) {
            series::addParts(sums, parts);
        }
        const QMap<QString, double> smoothed = series::valuesOf(sums);
        const QMap<QString, double> latest = series::valuesOf(gauges);
        for (const auto& [name, value] : smoothed.asKeyValueRange()) {
            const auto query = std::ranges::find(m_queries, name.section('@', 0, 0), &std::pair<QString, Query>::first);
            const bool gauge = query == m_queries.end() || query->second.isGauge();
            if (!gauge || latest.contains(name)) {
                gauges[series::charted(name)] = gauge ? latest[name] : value;
            }
        }
    }

    /// Adds each counter under its bare name, summed over labels and replicas, and then as many labelled ones as fit.
    void addIncreases(Gauges& gauges, const QList<Observation>& replicas) {
        for (const bool labelled : {false, true}) {
            for (const Observation& replica : replicas) {
                const Scrape increases = replica.increases.value_or(Scrape());
                for (const auto& [key, sample] : increases.asKeyValueRange()) {
                    const QString name = labelled ? key : sample.name;
                    const bool wanted = sample.counter && !sample.labels.contains("le") &&
                                        (!labelled || (key != sample.name && sample.value > 0));
                    if (wanted && (m_counters.size() < mostCounters || m_counters.contains(name))) {
                        m_counters << name;
                        gauges[series::increase(name)] += sample.value;
                    }
                }
            }
        }
    }

    void addProcess(Gauges& gauges, const QList<Observation>& replicas) {
        Gauges parts;
        for (const auto& [name, metric, form] : {std::tuple{gauge::cpuCores, "process_cpu_seconds_total", "rate(%1)"},
                                                 {gauge::memoryMib, "process_resident_memory_bytes", "%1"}}) {
            const Query query(QString(form).arg(metric));
            if (std::ranges::any_of(
                    replicas, [&](const Observation& each) { return query.missingIn(each.current).has_value(); })) {
                warn(Text::tr("`cpu = true` needs `%1` from every endpoint").arg(metric));
            } else {
                query.addParts(parts, name, replicas);
            }
        }
        gauges.insert(series::valuesOf(parts));
        if (gauges.contains(gauge::memoryMib)) {
            gauges[gauge::memoryMib] /= mebibyte;
        }
    }

    std::vector<Replica> m_replicas;
    std::vector<std::pair<QString, Query>> m_queries;
    bool m_liveKit;
    qsizetype m_window;
    bool m_givesCpu;
    QList<Gauges> m_recent;
    QSet<QString> m_counters;
};

Fields fields() {
    using enum FieldType;
    const Fields own{
        {.key = "url",
         .label = Text::tr("URL"),
         .help = Text::tr("The metrics address of each replica, separated by commas."),
         .example = "http://127.0.0.1:6789/metrics",
         .required = true},
        {.key = "preset",
         .type = Choice,
         .label = Text::tr("Preset"),
         .fallback = "none",
         .choices = {"none", "livekit"}},
        {.key = "series",
         .type = TextMap,
         .label = Text::tr("Series"),
         .help = Text::tr("Each is a gauge's name, rate(counter), mean(histogram), quantile(0.95, histogram) or "
                          "percent(part, whole)."),
         .example = "queue: jobs_waiting"},
        {.key = "cpu",
         .type = Boolean,
         .label = Text::tr("Take CPU and memory"),
         .help = Text::tr("Takes the target's CPU and memory from its process metrics, so that a target on another "
                          "machine can be sized."),
         .fallback = false,
         .advanced = true}};
    return own + accessFields();
}

QList<Objection> check(const Settings& settings) {
    QList<Objection> objections;
    const QStringList urls = urlsOf(settings);
    if (urls.isEmpty() || urls.size() > mostReplicas || !std::ranges::all_of(urls, isHttpAddress)) {
        objections.append(
            {"url", Text::tr("`url` takes up to %1 addresses that start with http:// or https://").arg(mostReplicas)});
    }
    const QMap<QString, QString> series = seriesOf(settings);
    if (series.size() > mostSeries || series.keys().join(QString()).contains('@')) {
        objections.append({"series", Text::tr("`series` takes up to %1 names, without @").arg(mostSeries)});
    }
    for (const auto& [name, text] : series.asKeyValueRange()) {
        try {
            const Query query(text);
        } catch (const InputError& error) {
            objections.append({"series", Text::tr("series `%1`: %2").arg(name, error.message())});
        }
    }
    return objections;
}

} // namespace
} // namespace prometheus

ProbeKind prometheusKind() {
    return {{.name = "prometheus",
             .label = Text::tr("A Prometheus endpoint"),
             .fields = prometheus::fields(),
             .check = prometheus::check,
             .givesCpu = [](const Settings& settings) { return settings.flag("cpu"); }},
            [](const Settings& settings, const std::shared_ptr<TargetProcesses>& targets) {
                auto probe = std::make_unique<prometheus::PrometheusProbe>(settings);
                if (settings.flag("cpu")) {
                    targets->claim(probe.get(), {});
                }
                return probe;
            }};
}

} // namespace kneepoint
