#include "core/probes/prometheus/promql_probe.h"

#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/metrics/server_series.h"
#include "core/probes/prometheus/access.h"
#include "core/probes/prometheus/promql_source.h"

namespace kneepoint {
namespace prometheus {
namespace {

constexpr qsizetype mostExpressions = 20;

class PromqlProbe final : public Probe {
public:
    explicit PromqlProbe(const Settings& settings) : m_source(settings, 900ms), m_expressions(expressionsOf(settings)) {
        for (const Expression& expression : std::as_const(m_expressions)) {
            m_reach = std::max(m_reach, expression.reach());
        }
    }

    Gauges sample() override {
        Gauges gauges;
        QStringList values;
        for (const Expression& expression : std::as_const(m_expressions)) {
            const PromqlSource::Answer answer = m_source.now(expression);
            if (!answer.obstacle.isEmpty()) {
                warn(Text::tr("series `%1`: %2").arg(expression.name, answer.obstacle));
            }
            if (answer.values.isEmpty()) {
                continue;
            }
            if (expression.isGauge()) {
                gauges[expression.name] = answer.values.first();
            } else {
                series::put(gauges, expression.name, answer.values.first());
            }
            values << expression.name + " = " + formatNumber(answer.values.first());
        }
        // A rate over a window includes the previous stage until this stage has run for the window's length.
        reportRatesSince(Clock::now() - m_reach);
        const QString found = values.isEmpty() ? Text::tr("no values") : values.join(Text::tr(", "));
        reportFound(m_reach == 0ms ? found
                                   : Text::tr("%1, and needs a stage to run for %2 before it has figures")
                                         .arg(found, formatDuration(m_reach)));
        return gauges;
    }

private:
    PromqlSource m_source;
    QList<Expression> m_expressions;
    Millis m_reach{0};
};

Fields promqlFields() {
    using enum FieldType;
    const Fields own{
        {.key = "url",
         .label = Text::tr("URL"),
         .help = Text::tr("The Prometheus server, or one with the same query API."),
         .example = "http://prometheus.internal:9090",
         .required = true},
        {.key = "preset",
         .type = Choice,
         .label = Text::tr("Preset"),
         .help = Text::tr("Gives the CPU and memory of whole machines, or of containers."),
         .fallback = "none",
         .choices = {"none", "node_exporter", "cadvisor"}},
        {.key = "filter",
         .label = Text::tr("Label filter"),
         .help = Text::tr("Chooses the preset's machines or containers. Your own expressions have it as $filter."),
         .example = R"(instance=~"web-.*")"},
        {.key = "window",
         .type = Duration,
         .label = Text::tr("Window of rates"),
         .help = Text::tr("At least three of the server's scrape intervals. Your own expressions have it as $window."),
         .example = "1m",
         .fallback = 60'000,
         .minimum = 1000,
         .maximum = 3'600'000},
        {.key = "cpu",
         .label = Text::tr("CPU, in cores"),
         .help = Text::tr("An expression, instead of the preset's."),
         .example = R"(sum(rate(process_cpu_seconds_total{job="api"}[$window])))",
         .advanced = true},
        {.key = "memory",
         .label = Text::tr("Memory, in bytes"),
         .help = Text::tr("An expression, instead of the preset's."),
         .example = R"(sum(process_resident_memory_bytes{job="api"}))",
         .advanced = true},
        {.key = "series",
         .type = TextMap,
         .label = Text::tr("Series"),
         .help = Text::tr("Each is an expression that gives one value."),
         .example = "queue: sum(jobs_waiting)"}};
    return own + accessFields();
}

QList<Objection> checkPromql(const Settings& settings) {
    QList<Objection> objections;
    if (!isHttpAddress(settings.text("url"))) {
        objections.append({"url", Text::tr("`url` must start with http:// or https://")});
    }
    if (settings.text("preset") != u"none" && settings.text("filter").isEmpty()) {
        objections.append(
            {"filter", Text::tr("a preset needs a `filter`, or it would add up everything that the server knows")});
    }
    const QStringList names = settings.textMap("series").keys();
    if (names.size() > mostExpressions || names.join(QString()).contains('@')) {
        objections.append({"series", Text::tr("`series` takes up to %1 names, without @").arg(mostExpressions)});
    }
    if (expressionsOf(settings).isEmpty()) {
        objections.append({"preset", Text::tr("give a `preset`, or an expression as `cpu`, `memory` or `series`")});
    }
    return objections;
}

bool asksForCpu(const Settings& settings) {
    return std::ranges::count(expressionsOf(settings), QString(gauge::cpuCores), &Expression::name) > 0;
}

} // namespace
} // namespace prometheus

ProbeKind promqlKind() {
    return {{.name = "promql",
             .label = Text::tr("A Prometheus server"),
             .fields = prometheus::promqlFields(),
             .check = prometheus::checkPromql,
             .givesCpu = prometheus::asksForCpu},
            [](const Settings& settings, const std::shared_ptr<TargetProcesses>& targets) {
                auto probe = std::make_unique<prometheus::PromqlProbe>(settings);
                if (prometheus::asksForCpu(settings)) {
                    targets->claim(probe.get(), {});
                }
                return probe;
            }};
}

} // namespace kneepoint
