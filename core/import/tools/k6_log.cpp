#include "core/common/text.h"
#include "core/import/csv_log.h"
#include "core/import/test_splitter.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <cmath>

namespace kneepoint {
namespace {

constexpr auto durationMetric = u"http_req_duration";
constexpr std::array<QStringView, 6> wantedMetrics{
    durationMetric, u"vus", u"vus_max", u"checks", u"iteration_duration", u"dropped_iterations"};
constexpr qsizetype mostK6Thresholds = 200;

struct K6Point {
    QStringView metric;
    Millis at;
    double value;
    /// These three are a request's tags.
    QStringView name;
    QStringView status;
    QStringView expected;
};

/// Returns the value that a threshold of the script compares, if the log's totals give it.
std::optional<double> aggregateOf(const QString& metric, const QString& name, const RequestLog& log,
                                  const Figures& figures) {
    if (metric == durationMetric) {
        static const QMap<QString, double> ranks{{"min", 0}, {"med", 50}, {"max", 100}};
        return name == u"avg" ? figures[metric::meanLatency]
                              : log.percentile(ranks.value(name, name.mid(2).section(')', 0, 0).toDouble()));
    }
    if (metric == u"http_req_failed") {
        return figures[metric::failedPercent].value_or(0) / 100;
    }
    if (const auto failed = figures[metric::failedCheckPercent]; failed && metric == u"checks") {
        return 1 - *failed / 100;
    }
    const QMap<QString, double> counters{{"http_reqs", static_cast<double>(log.totals().requests)},
                                         {"iterations", log.iterations().run},
                                         {"dropped_iterations", log.iterations().dropped}};
    return counters.contains(metric) ? std::optional(counters[metric] / (name == u"rate" ? log.length().count() : 1))
                                     : std::nullopt;
}

/// The points of `--out json` or `--out csv`.
class K6Log {
public:
    void add(const K6Point& point) {
        // Between two tests, or two scenarios, k6 may go on counting users who do nothing.
        const bool active = point.metric != u"vus_max" && (point.metric != u"vus" || point.value > 0);
        const bool lasts = point.metric == durationMetric || point.metric == u"iteration_duration";
        const Millis begun = point.at - Millis(lasts ? std::llround(std::clamp(point.value, 0.0, 1e12)) : 0);
        RequestLog& log = active ? m_tests.during(begun, point.at) : m_tests.current();
        if (point.metric == durationMetric) {
            const auto status = point.status.isEmpty() ? std::nullopt : std::optional(point.status.toInt());
            const bool succeeded = point.expected.isEmpty() ? status.value_or(200) >= 200 && status.value_or(200) < 400
                                                            : point.expected.compare(u"true", Qt::CaseInsensitive) == 0;
            log.add({point.at, point.value, succeeded, status, point.name});
        } else if (point.metric == u"vus") {
            log.addUsers(point.value, point.at);
        } else if (point.metric == u"vus_max") {
            log.addReadyUsers(point.value);
        } else if (point.metric == u"checks") {
            log.addCheck(point.value != 0, point.at);
        } else if (point.metric == u"iteration_duration") {
            log.addIteration(point.value, point.at);
        } else {
            log.addDropped(point.value, point.at);
        }
    }

    void addThreshold(const QString& metric, const QString& rule) {
        if (m_thresholds.size() < mostK6Thresholds && !m_thresholds.contains(std::pair(metric, rule))) {
            m_thresholds.append({metric, rule});
        }
    }

    QList<Imported> takeTests(bool wholeSeconds) {
        QList<Imported> tests;
        for (RequestLog& log : m_tests.takeTests()) {
            if (wholeSeconds) {
                log.markAsWholeSeconds();
            }
            Imported& test = tests.emplace_back(log.result("k6"));
            setK6Load(test, log.iterations());
            judgeThresholds(test, log);
            // k6 judges its thresholds over the whole test, so in a ramp they belong to no one stage.
            if (test.ramp) {
                test.ramp->run.evidence.checks = stageOf(test).checks;
            }
        }
        return tests;
    }

private:
    /// The log holds the thresholds, but not whether they were met.
    void judgeThresholds(Imported& test, const RequestLog& log) const {
        static const QRegularExpression form(R"(^(\w+|p\([\d.]+\))(<=|>=|<|>|===?|!=)(-?[\d.e+-]+)$)");
        for (const auto& [metric, rule] : m_thresholds) {
            const auto parts = form.match(QString(rule).remove(' '));
            const auto value =
                parts.hasMatch() ? aggregateOf(metric, parts.captured(1), log, workloadOf(test).figures) : std::nullopt;
            if (!value) {
                test.run.warnings << Text::tr("The threshold on `%1` was not judged. k6's summary holds its outcome.")
                                         .arg(safeLabel(metric));
                continue;
            }
            const double bound = parts.captured(3).toDouble();
            const QString sign = parts.captured(2);
            const bool met = *value == bound ? sign.contains('=') && sign != u"!="
                                             : sign == u"!=" || sign.contains(*value < bound ? '<' : '>');
            stageOf(test).checks << k6Threshold(metric, rule, met);
        }
    }

    TestSplitter m_tests;
    QList<std::pair<QString, QString>> m_thresholds;
};

bool isWantedMetric(QStringView metric) {
    return std::ranges::find(wantedMetrics, metric) != wantedMetrics.end();
}

/// Most lines are of metrics that are not needed, and parsing them would take most of the time.
bool canBeSkipped(QStringView line) {
    const auto mentions = [&](QStringView metric) { return line.contains(metric); };
    return line.isEmpty() ||
           (line.startsWith(u'{') && line.endsWith(u"}}}") && std::ranges::none_of(wantedMetrics, mentions));
}

} // namespace

QList<Imported> readK6Lines(TextSource& source) {
    K6Log log;
    while (const auto next = source.nextLine()) {
        if (canBeSkipped(next->trimmed())) {
            continue;
        }
        const QJsonDocument json = QJsonDocument::fromJson(next->toUtf8());
        if (!json.isObject()) {
            source.reject(Text::tr("this is not a line of JSON; the file may have been cut off"));
        }
        const QJsonValue data = json["data"];
        const QString metric = json["metric"].toString();
        for (const QJsonValue rule : data["thresholds"].toArray()) {
            log.addThreshold(metric, rule.toString());
        }
        if (json["type"] != "Point" || !isWantedMetric(metric)) {
            continue;
        }
        const auto at = isoTime(data["time"].toString());
        if (!at || *at < 0ms || !data["value"].isDouble()) {
            source.reject(Text::tr("a sample lacks its time or its value"));
        }
        const QJsonValue tags = data["tags"];
        log.add({metric, *at, data["value"].toDouble(), tags["name"].toString(), tags["status"].toString(),
                 tags["expected_response"].toString()});
    }
    return log.takeTests(false);
}

QList<Imported> readK6Csv(TextSource& source) {
    CsvLog csv(source, "metric_name");
    const qsizetype metric = csv.requiredColumn("metric_name");
    const qsizetype time = csv.requiredColumn("timestamp");
    const qsizetype value = csv.requiredColumn("metric_value");
    const qsizetype name = csv.column("name");
    const qsizetype status = csv.column("status");
    const qsizetype expected = csv.column("expected_response");
    K6Log log;
    bool wholeSeconds = false;
    while (csv.next()) {
        if (!isWantedMetric(csv.text(metric))) {
            continue;
        }
        // The time is a date, or the seconds, milli-, micro- or nanoseconds since 1970, depending on k6's `timeFormat`.
        const QStringView cell = csv.text(time);
        const bool isCount = cell.toLongLong() > 0 && cell.size() >= 10;
        wholeSeconds = isCount ? cell.size() == 10 : !cell.contains(u'.');
        const auto at =
            isCount ? Millis(cell.left(13).toLongLong() * (wholeSeconds ? 1000 : 1)) : isoTime(cell.toString());
        if (!at || *at < 0ms) {
            source.reject(
                Text::tr("`%1` is not a time as k6 writes it; a spreadsheet may have changed it").arg(cell.left(40)));
        }
        log.add({csv.text(metric), *at + (wholeSeconds ? 500ms : 0ms), csv.requiredNumber(value), csv.text(name),
                 csv.text(status), csv.text(expected)});
    }
    return log.takeTests(wholeSeconds);
}

} // namespace kneepoint
