#include "core/common/json.h"
#include "core/common/text.h"
#include "core/import/formats.h"

namespace kneepoint {
namespace {

void setLatencies(Figures& figures, const QJsonValue& source, double toMillis,
                  const QList<std::pair<Metric, QString>>& keys) {
    for (const auto& [metric, key] : keys) {
        if (source[key].isDouble()) {
            figures.set(metric, source[key].toDouble() * toMillis);
        }
    }
}

/// Of a map from status code to count.
double countOf(const QJsonValue& statuses, int lowest, int highest) {
    double count = 0;
    for (const QString& code : statuses.toObject().keys()) {
        count += code.toInt() >= lowest && code.toInt() <= highest ? statuses[code].toDouble() : 0;
    }
    return count;
}

/// `handleSummary` nests what the exported summary gives directly.
QJsonValue valuesOf(const QJsonValue& metric) {
    return metric["values"].isObject() ? metric["values"] : metric;
}

QList<Check> thresholdsOf(const QJsonValue& metrics) {
    QList<Check> checks;
    for (const QString& metric : metrics.toObject().keys()) {
        const QJsonValue thresholds = metrics[metric]["thresholds"];
        for (const QString& rule : thresholds.toObject().keys()) {
            // In an exported summary, true means breached.
            const bool met = thresholds[rule].isBool() ? !thresholds[rule].toBool() : thresholds[rule]["ok"].toBool();
            checks.append({safeLabel(metric) + ": " + rule.left(200),
                           {},
                           met,
                           met ? Text::tr("k6 reports it as met") : Text::tr("k6 reports it as breached")});
        }
    }
    return checks;
}

} // namespace

Imported readK6Summary(const QJsonObject& json) {
    const QJsonValue metrics = json["metrics"];
    const QJsonValue requests = valuesOf(metrics["http_reqs"]);
    // A rate "passes" when its sample is true, and this one is true of a failure.
    const auto failed = numberIn(valuesOf(metrics["http_req_failed"])["passes"]);
    ToolResult result{"k6", LevelUnit::Users,
                      numberIn(valuesOf(metrics[metrics["vus"].isObject() ? "vus" : "vus_max"])["max"])};
    Figures& figures = result.figures;
    setCounts(figures, numberIn(requests["count"]), {{metric::failedPercent, failed}});
    if (const double rate = requests["rate"].toDouble(); rate > 0) {
        result.seconds = *figures[metric::requests] / rate;
        figures.set(metric::throughput, rate * (1 - figures[metric::failedPercent].value_or(0) / 100));
    }
    setLatencies(figures, valuesOf(metrics["http_req_duration"]), 1,
                 {{metric::p50, "med"},
                  {metric::p50, "p(50)"},
                  {metric::p75, "p(75)"},
                  {metric::p90, "p(90)"},
                  {metric::p95, "p(95)"},
                  {metric::p99, "p(99)"},
                  {metric::maxLatency, "max"},
                  {metric::meanLatency, "avg"},
                  {metric::minLatency, "min"}});
    const QJsonValue checks = valuesOf(metrics["checks"]);
    figures.set(metric::failedCheckPercent,
                100 * checks["fails"].toDouble() / (checks["fails"].toDouble() + checks["passes"].toDouble()));
    result.report = {{"failed_requests", orNull(failed)}};
    Imported imported = runOf(result);
    stageOf(imported).checks = thresholdsOf(metrics);
    if (const QJsonValue users = valuesOf(metrics["vus"]); users["min"].toDouble() < users["max"].toDouble() / 2) {
        imported.run.warnings << changingLoadWarning();
    }
    if (const double dropped = valuesOf(metrics["dropped_iterations"])["count"].toDouble(); dropped > 0) {
        imported.run.warnings << Text::tr(
                                     "k6 dropped %1 iterations, so it offered less load than its script asked for.")
                                     .arg(formatNumber(dropped));
    }
    return imported;
}

Imported readAutocannon(const QJsonObject& json) {
    ToolResult result{"autocannon", LevelUnit::Connections, numberIn(json["connections"]), numberIn(json["duration"])};
    const double replies = json["requests"]["total"].toDouble();
    // Its errors include its timeouts.
    const double errors = json["errors"].toDouble();
    const double refused = json["non2xx"].toDouble() + json["mismatches"].toDouble();
    setCounts(result.figures, replies + errors,
              {{metric::failedPercent, errors + refused},
               {metric::errorPercent, errors},
               {metric::non2xxPercent, numberIn(json["non2xx"])},
               {metric::failedCheckPercent, numberIn(json["mismatches"])}});
    // Its average is over samples, which are a second long unless it was told otherwise.
    const double perSecond = json["requests"]["average"].toDouble() * 1000 / json["sampleInt"].toDouble(1000);
    result.figures.set(metric::throughput, replies > 0 ? perSecond * std::max(0.0, 1 - refused / replies) : 0);
    setLatencies(result.figures, replies > 0 ? json["latency"] : QJsonValue(), 1,
                 {{metric::p50, "p50"},
                  {metric::p75, "p75"},
                  {metric::p90, "p90"},
                  {metric::p99, "p99"},
                  {metric::maxLatency, "max"},
                  {metric::meanLatency, "average"},
                  {metric::minLatency, "min"}});
    result.report = {{"pipelining", orNull(numberIn(json["pipelining"]))},
                     {"timeouts", orNull(numberIn(json["timeouts"]))}};
    return runOf(result);
}

Imported readVegeta(const QJsonObject& json) {
    const double requests = json["requests"].toDouble();
    const double seconds = json["duration"].toDouble() / 1e9;
    // Its duration ends when the last request is sent.
    ToolResult result{"vegeta", LevelUnit::Rate, seconds > 0 ? std::optional((requests - 1) / seconds) : std::nullopt,
                      seconds};
    const QJsonValue statuses = json["status_codes"];
    const double unanswered = countOf(statuses, 0, 0);
    setCounts(result.figures, requests,
              {{metric::failedPercent, requests * (1 - json["success"].toDouble())},
               {metric::errorPercent, unanswered},
               {metric::non2xxPercent, requests - unanswered - countOf(statuses, 200, 299)}});
    result.figures.set(metric::throughput, numberIn(json["throughput"]));
    setLatencies(result.figures, json["latencies"], 1e-6,
                 {{metric::p50, "50th"},
                  {metric::p90, "90th"},
                  {metric::p95, "95th"},
                  {metric::p99, "99th"},
                  {metric::maxLatency, "max"},
                  {metric::meanLatency, "mean"},
                  {metric::minLatency, "min"}});
    result.report = {{"statuses", statuses}, {"success", json["success"]}};
    return runOf(result);
}

Imported readOha(const QJsonObject& json) {
    const QJsonValue summary = json["summary"];
    const QJsonValue statuses = json["statusCodeDistribution"];
    ToolResult result{"oha", LevelUnit::Plain, {}, numberIn(summary["total"])};
    // Requests that its own deadline cut off say nothing about the target.
    QJsonObject causes = json["errorDistribution"].toObject();
    causes.remove("aborted due to deadline");
    double errors = 0;
    for (const QJsonValue count : std::as_const(causes)) {
        errors += count.toDouble();
    }
    const double replies = countOf(statuses, 1, 999);
    const double succeeded = countOf(statuses, 200, 299);
    setCounts(result.figures, replies + errors,
              {{metric::failedPercent, errors + replies - succeeded},
               {metric::errorPercent, errors},
               {metric::non2xxPercent, replies - succeeded}});
    result.figures.set(metric::throughput, succeeded / summary["total"].toDouble());
    setLatencies(
        result.figures, json["latencyPercentiles"], 1000,
        {{metric::p50, "p50"}, {metric::p75, "p75"}, {metric::p90, "p90"}, {metric::p95, "p95"}, {metric::p99, "p99"}});
    setLatencies(result.figures, summary, 1000,
                 {{metric::maxLatency, "slowest"}, {metric::meanLatency, "average"}, {metric::minLatency, "fastest"}});
    result.report = {{"statuses", statuses}};
    return runOf(result);
}

} // namespace kneepoint
