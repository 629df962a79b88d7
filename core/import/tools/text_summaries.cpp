#include "core/common/text.h"
#include "core/import/formats.h"
#include <QRegularExpression>
#include <cmath>

namespace kneepoint {
namespace {

/// What one test printed.
class Printout {
public:
    explicit Printout(QString text) : m_text(std::move(text)) {}

    /// The group of the pattern's first match, or nothing.
    [[nodiscard]] QString find(const QString& pattern) const {
        return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(m_text).captured(1);
    }
    [[nodiscard]] std::optional<double> numberAfter(const QString& pattern) const {
        const QString found = find(pattern + R"(\h*(\d[\d.]*))");
        return found.isEmpty() ? std::nullopt : std::optional(found.toDouble());
    }
    [[nodiscard]] double requiredAfter(const QString& label) const {
        const auto value = numberAfter(QRegularExpression::escape(label));
        return value ? *value
                     : throw InputError(Text::tr("it has no `%1` row; the file may have been cut off").arg(label));
    }
    [[nodiscard]] const QString& text() const { return m_text; }

private:
    QString m_text;
};

/// A shell's loop over levels leaves one printout after another. Each begins with a match of `start`.
QList<Imported> readEach(const QString& text, const QString& start, Imported (*read)(const Printout&)) {
    QList<qsizetype> starts;
    for (const auto& match : QRegularExpression(start, QRegularExpression::MultilineOption).globalMatch(text)) {
        starts << match.capturedStart();
    }
    QList<Imported> tests;
    for (qsizetype index = 0; index < starts.size(); ++index) {
        tests << read(Printout(text.sliced(starts[index], starts.value(index + 1, text.size()) - starts[index])));
    }
    return tests;
}

/// `find` is given a pattern for the rank, such as "99\.9".
void setPercentiles(Figures& figures, const std::function<std::optional<double>(const QString&)>& find) {
    for (const MetricDef& definition : allMetrics()) {
        if (definition.percentile > 0 && definition.percentile < 100) {
            figures.set(definition.metric, find(QRegularExpression::escape(QString::number(*definition.percentile))));
        }
    }
}

Imported readWrkTest(const Printout& out) {
    const double rate = out.requiredAfter("Requests/sec:");
    const double replies = out.find(R"((\d+) requests in )").toDouble();
    ToolResult result{.tool = "wrk",
                      .unit = LevelUnit::Connections,
                      .level = out.numberAfter("threads and"),
                      .seconds = rate > 0 ? std::optional(replies / rate) : std::nullopt,
                      .timesUnanswered = false};
    // wrk2 keeps a rate, which only its command line shows.
    const bool keepsRate = !out.find(R"((HdrHistogram|Thread calibration|Req/Sec +-?nan))").isEmpty();
    if (keepsRate) {
        result.tool = "wrk2";
        result.unit = LevelUnit::Rate;
        const QString asked = out.find(R"(\A.*\h(?:-R|--rate=?)\h*(\d+[kK]?)\b)").toLower();
        result.level = QString(asked).replace('k', "000").toDouble();
    }
    if (replies == 0) {
        result.seconds = out.numberAfter("requests in");
        result.figures.set(metric::throughput, 0);
        return runOf(result);
    }
    double broken = 0;
    for (const QString cause : {"connect", "read", "write"}) {
        broken += out.numberAfter("Socket errors:.*" + cause).value_or(0);
    }
    // In wrk, a reply that came after the timeout counts both as a request and as a timeout. wrk2 counts every
    // connection that was merely idle for that long, and keeps late replies in its latencies.
    const double timeouts = out.numberAfter("Socket errors:.*timeout").value_or(0);
    const double late = keepsRate ? 0 : timeouts;
    const double refused = out.numberAfter("Non-2xx or 3xx responses:").value_or(0);
    setCounts(result.figures, replies + broken,
              {{metric::failedPercent, broken + late + refused},
               {metric::errorPercent, broken + late},
               {metric::non2xxPercent, refused}});
    result.figures.set(metric::throughput, rate * std::max(0.0, 1 - (late + refused) / replies));
    if (replies > late) {
        const Printout corrected(out.text().section("Uncorrected Latency", 0, 0));
        setPercentiles(result.figures, [&](const QString& rank) {
            return millisIn(corrected.find(R"(^\h*)" + rank + R"(\.?0*%\h+(\S+))"));
        });
        if (const QString p95 = corrected.find(R"(^\h*([\d.]+)\h+0\.950000\h)"); !p95.isEmpty()) {
            result.figures.set(metric::p95, p95.toDouble());
        }
        result.figures.set(metric::meanLatency, millisIn(out.find(R"(^\h*Latency\h+(\d\S+))")));
        result.figures.set(metric::maxLatency, millisIn(out.find(R"(^\h*Latency\h+\d\S+\h+\S+\h+(\S+))")));
    }
    Imported imported = runOf(result);
    if (timeouts > late) {
        imported.run.warnings << Text::tr(
            "wrk2 counts idle connections as timeouts, so its timeouts were not taken for failures.");
    }
    // Each connection that never opened counts once, however much load it should have carried.
    constexpr double harmlessShare = 0.05;
    if (const double unopened = out.numberAfter("Socket errors: connect").value_or(0);
        unopened > harmlessShare * out.numberAfter("threads and").value_or(0)) {
        stageOf(imported).checks.append(
            {Text::tr("all connections open"),
             {},
             std::nullopt,
             Text::tr("%1 did not, which is often the client's `ulimit -n`").arg(formatNumber(unopened))});
    }
    return imported;
}

Imported readHeyTest(const Printout& out) {
    static const QRegularExpression status(R"(\[(\d+)\]\s+(\d+) responses)");
    static const QRegularExpression error(R"(^\h*\[(\d+)\])", QRegularExpression::MultilineOption);
    if (!out.text().contains("Status code distribution:")) {
        throw InputError(
            Text::tr("it has no `%1` row; the file may have been cut off").arg("Status code distribution:"));
    }
    ToolResult result{.tool = "hey", .seconds = out.requiredAfter("Total:"), .timesUnanswered = false};
    double errors = 0;
    for (const auto& match : error.globalMatch(out.text().section("Error distribution:", 1))) {
        errors += match.captured(1).toDouble();
    }
    QMap<int, double> byClass;
    double listed = 0;
    for (const auto& match : status.globalMatch(out.text())) {
        byClass[match.captured(1).toInt() / 100] += match.captured(2).toDouble();
        listed += match.captured(2).toDouble();
    }
    // hey keeps only its first million replies, but its rate is of all, and its average is then wrong.
    constexpr double mostKept = 1e6;
    const double replies =
        listed < mostKept ? listed : std::round(out.requiredAfter("Requests/sec:") * *result.seconds) - errors;
    const double scale = listed > 0 ? replies / listed : 0;
    const double succeeded = (byClass[2] + byClass[3]) * scale;
    setCounts(result.figures, replies + errors,
              {{metric::failedPercent, replies + errors - succeeded},
               {metric::errorPercent, errors},
               {metric::non2xxPercent, replies - byClass[2] * scale}});
    result.figures.set(metric::throughput, succeeded / *result.seconds);
    const auto millisAfter = [&](const QString& pattern) {
        const auto seconds = listed > 0 ? out.numberAfter(pattern) : std::nullopt;
        return seconds ? std::optional(*seconds * 1000) : std::nullopt;
    };
    setPercentiles(result.figures, [&](const QString& rank) { return millisAfter(R"(\h)" + rank + "%+ in"); });
    result.figures.set(metric::meanLatency, listed < mostKept ? millisAfter("Average:") : std::nullopt);
    result.figures.set(metric::minLatency, millisAfter("Fastest:"));
    result.figures.set(metric::maxLatency, millisAfter("Slowest:"));
    return runOf(result);
}

Imported readAbTest(const Printout& out) {
    ToolResult result{"ab", LevelUnit::Connections, out.requiredAfter("Concurrency Level:"),
                      out.requiredAfter("Time taken for tests:")};
    const double requests = out.requiredAfter("Complete requests:");
    // One broken connection can count under several causes, so the largest count is taken.
    const double broken =
        std::max({out.numberAfter(R"(\(Connect:)").value_or(0), out.numberAfter(", Receive:").value_or(0),
                  out.numberAfter(", Exceptions:").value_or(0)});
    const double refused = out.numberAfter("Non-2xx responses:").value_or(0);
    setCounts(
        result.figures, requests,
        {{metric::failedPercent, broken + refused}, {metric::errorPercent, broken}, {metric::non2xxPercent, refused}});
    result.figures.set(metric::throughput,
                       out.requiredAfter("Requests per second:") * std::max(0.0, 1 - (broken + refused) / requests));
    // ab rounds to milliseconds, so a zero means only that the time was too short to show.
    const auto millisAfter = [&](const QString& pattern) {
        const auto millis = out.numberAfter(pattern);
        return millis > 0 ? millis : std::nullopt;
    };
    setPercentiles(result.figures, [&](const QString& rank) { return millisAfter(R"(^\h*)" + rank + '%'); });
    result.figures.set(metric::minLatency, millisAfter("^Total:"));
    result.figures.set(metric::meanLatency, millisAfter(R"(^Total:\h+\d+\h)"));
    result.figures.set(metric::maxLatency, millisAfter(R"(^\h*100%)"));
    Imported imported = runOf(result);
    if (const double differing = out.numberAfter(", Length:").value_or(0); differing > broken + refused) {
        imported.run.warnings << Text::tr("ab calls %1 requests failed because their replies differ in length from the "
                                          "first. That is usual for a dynamic page, so they count as successes here.")
                                     .arg(formatNumber(differing));
    }
    return imported;
}

} // namespace

QList<Imported> readWrk(const QString& text) {
    return readEach(text, R"(^(?:.*\bwrk2? .*\n+)?\h*Running \S+ test @ .*\n+\h*\d+ threads and)", readWrkTest);
}

QList<Imported> readHey(const QString& text) {
    return readEach(text, R"(^\h*Summary:\s+Total:)", readHeyTest);
}

QList<Imported> readAb(const QString& text) {
    QList<Imported> tests = readEach(text, R"(^\h*Concurrency Level:)", readAbTest);
    if (!tests.isEmpty() && text.contains(QRegularExpression(R"(apr_\w+: |Test aborted)"))) {
        tests.first().run.warnings << Text::tr(
            "One run of ab gave up without results. The target may have failed at that level.");
    }
    return tests;
}

} // namespace kneepoint
