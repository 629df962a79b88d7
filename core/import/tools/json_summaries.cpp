#include "core/common/json.h"
#include "core/common/text.h"
#include "core/import/formats.h"
#include <QRegularExpression>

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

/// Sums the counts of the status codes from `lowest` to `highest`, in a map from code to count.
double countOf(const QJsonValue& statuses, int lowest, int highest) {
    double count = 0;
    for (const QString& code : statuses.toObject().keys()) {
        count += code.toInt() >= lowest && code.toInt() <= highest ? statuses[code].toDouble() : 0;
    }
    return count;
}

} // namespace

Imported readAutocannon(const QJsonObject& json) {
    ToolResult result{"autocannon", LevelUnit::Connections, numberIn(json["connections"]), numberIn(json["duration"])};
    const double replies = json["requests"]["total"].toDouble();
    // autocannon's errors include its timeouts.
    const double errors = json["errors"].toDouble();
    const double refused = json["non2xx"].toDouble() + json["mismatches"].toDouble();
    setCounts(result.figures, replies + errors,
              {{metric::failedPercent, errors + refused},
               {metric::errorPercent, errors},
               {metric::non2xxPercent, numberIn(json["non2xx"])},
               {metric::failedCheckPercent, numberIn(json["mismatches"])}});
    // autocannon's average is per sample, and a sample is a second long by default.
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
    result.start = isoTime(json["start"].toString());
    result.timesUnanswered = false;
    return runOf(result);
}

Imported readVegeta(const QJsonObject& json) {
    const double requests = json["requests"].toDouble();
    const double seconds = json["duration"].toDouble() / 1e9;
    // vegeta's duration ends when the last request is sent.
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
    result.start = isoTime(json["earliest"].toString());
    return runOf(result);
}

Imported readOha(const QJsonObject& json) {
    const QJsonValue summary = json["summary"];
    const QJsonValue statuses = json["statusCodeDistribution"];
    ToolResult result{"oha", LevelUnit::Plain, {}, numberIn(summary["total"])};
    // Requests that oha's own deadline cut off say nothing about the target.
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
    result.timesUnanswered = false;
    return runOf(result);
}

/// Artillery starts users at a rate, whatever becomes of them.
Imported readArtillery(const QJsonObject& json) {
    const QJsonValue whole = json["aggregate"];
    const QJsonValue counters = whole["counters"];
    const double requests = counters["http.requests"].toDouble();
    QJsonObject statuses;
    for (const QString& key : counters.toObject().keys().filter(QRegularExpression(R"(^http\.codes\.)"))) {
        statuses[key.section('.', -1)] = counters[key];
    }
    const double replies = countOf(statuses, 1, 999);
    const double succeeded = countOf(statuses, 200, 399);
    ToolResult result{
        .tool = "Artillery", .unit = LevelUnit::Rate, .report = {{"statuses", statuses}}, .timesUnanswered = false};
    setCounts(result.figures, requests,
              {{metric::failedPercent, requests - succeeded},
               {metric::errorPercent, requests - replies},
               {metric::non2xxPercent, replies - countOf(statuses, 200, 299)}});
    // Artillery's own rate is a mean over periods of 10 s, of which the first and the last are not full.
    const double first = whole["firstCounterAt"].toDouble();
    const double span = (whole["lastCounterAt"].toDouble() - first) / 1000;
    if (const double rate = span > 0 ? (requests - 1) / span : whole["rates"]["http.request_rate"].toDouble();
        rate > 0) {
        result.level = rate;
        result.seconds = requests / rate;
        result.figures.set(metric::throughput, succeeded / *result.seconds);
    }
    if (span > 0) {
        result.start = Millis(whole["firstCounterAt"].toInteger());
    }
    setLatencies(result.figures, whole["summaries"]["http.response_time"], 1,
                 {{metric::p50, "p50"},
                  {metric::p75, "p75"},
                  {metric::p90, "p90"},
                  {metric::p95, "p95"},
                  {metric::p99, "p99"},
                  {metric::maxLatency, "max"},
                  {metric::meanLatency, "mean"},
                  {metric::minLatency, "min"}});
    Imported imported = runOf(result);
    if (const double users = counters["vusers.created"].toDouble(); users > 0 && result.seconds) {
        imported.offering = {users, requests / users, *result.seconds};
    }
    const QList<double> started = fromJsonArray(
        json["intermediate"], [](const QJsonValue& period) { return period["counters"]["vusers.created"].toDouble(); });
    if (const QList<double> full = started.mid(1, started.size() - 2);
        full.size() > 1 && std::ranges::min(full) < steadyShare * std::ranges::max(full)) {
        imported.run.warnings << Text::tr(
            "The rate changed during the test. The level and the figures are over all of it.");
    }
    return imported;
}

} // namespace kneepoint
