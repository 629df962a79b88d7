#include "core/metrics/server_series.h"
#include "core/probes/prometheus/promql_source.h"
#include "core/probes/prometheus/query.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

using namespace prometheus;

/// The value of a query over successive scrapes, two seconds apart.
std::optional<double> evaluate(const QString& query, const QStringList& scrapes) {
    Gauges sums;
    Scrape known = parseExposition(scrapes.first());
    for (qsizetype index = 1; index < scrapes.size(); ++index) {
        const Scrape current = parseExposition(scrapes[index], Instant(index * 2s));
        Gauges parts;
        Query(query).addParts(parts, "a:b", {{current, takeIncreases(known, current), 2s}});
        series::addParts(sums, parts);
    }
    const QMap<QString, double> values = series::valuesOf(sums);
    return values.contains("a:b") ? std::optional(values["a:b"]) : std::nullopt;
}

QString histogramOf(int fast, int slow, int beyond) {
    return QStringLiteral("# TYPE t histogram\nt_bucket{le=\"0.1\"} %1\nt_bucket{le=\"1\"} %2\nt_bucket{le=\"+Inf\"} "
                          "%3\nt_count %3\nt_sum %4\n")
        .arg(fast)
        .arg(fast + slow)
        .arg(fast + slow + beyond)
        .arg(0.05 * fast + 0.5 * slow);
}

class PrometheusTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheExpositionFormat() {
        const Scrape scrape =
            parseExposition("# HELP x y\r\n# TYPE rooms_total gauge\r\nrooms_total 3 1700000000\r\n\r\n"
                            "hits_total{b=\"a \\\"}, 5\",a=\"1\",} 1.5e3\r\nnothing NaN\r\n# EOF\r\n");
        QCOMPARE(scrape.keys(), (QStringList{"hits_total{a=\"1\",b=\"a \\\"}, 5\"}", "rooms_total"}));
        QVERIFY(scrape.first().counter && !scrape.last().counter);
        QCOMPARE(scrape.first().value, 1500);
        VERIFY_CONTAINS(errorOf([] { parseExposition("up 1\n<html>"); }), "line 2");
    }

    void anIncreaseSurvivesARestart() {
        QCOMPARE(evaluate("rate(n_total)", {"n_total 100", "n_total 110", "n_total 6"}), (10 + 6) / 4.0);
        QCOMPARE(evaluate("rate(n_total)",
                          {"n_total 5\nprocess_start_time_seconds 10", "n_total 8\nprocess_start_time_seconds 99"}),
                 4);
    }

    void aCounterThatSkipsAScrapeIsNotNew() {
        QCOMPARE(evaluate("rate(n_total)", {"n_total 9000", "n_total 9010", "other 1", "n_total 9030"}), 5);
    }

    void filtersChooseLabels() {
        const QStringList scrapes{
            "",
            "n_total{code=\"200\"} 90\nn_total{code=\"500\"} 6\nn_total{code=\"503\",path=\"/\"} 4\nn_total_more 1"};
        QCOMPARE(evaluate("percent(n_total{code=~\"5..\"}, n_total)", scrapes), 10);
        QCOMPARE(evaluate("n_total{code!=\"200\", path=\"\"}", scrapes), 6);
        QCOMPARE(evaluate("n_total{code!~\"50\"}", scrapes), 100);
        QCOMPARE(evaluate("rate(n_total{code=\"404\"})", scrapes), 0);
    }

    void aMisspeltNameIsMissingNotZero() {
        QVERIFY(!evaluate("n{nmae=\"a\"}", {"", "n{name=\"a\"} 42"}));
        QVERIFY(!evaluate("rate(m_total)", {"n_total 1", "n_total 2"}));
        QCOMPARE(evaluate("rate(m_total) or 0", {"n_total 1", "n_total 2"}), 0);
    }

    void aQuantileComesFromAllOfTheStagesBuckets() {
        const QStringList scrapes{histogramOf(0, 500, 0), histogramOf(900, 500, 0), histogramOf(900, 600, 0)};
        QCOMPARE(*evaluate("quantile(0.95, t)", scrapes), 0.55);
        QCOMPARE(*evaluate("mean(t)", scrapes), 0.095);
        QVERIFY(!evaluate("quantile(0.95, t)", {histogramOf(0, 0, 0), histogramOf(5, 0, 5)}));
        QVERIFY(!evaluate("mean(t)", {histogramOf(5, 0, 0), histogramOf(5, 0, 0)}));
    }

    void aCounterNeedsNoType() {
        for (const QString type : {"", "# TYPE queries untyped\n"}) {
            QCOMPARE(evaluate("rate(queries) or 0", {type + "queries 100", type + "queries 110"}), 5);
        }
    }

    void whatCannotBeWorkedOutIsMissingAndExplained() {
        const auto buckets = [](int count) {
            return QStringLiteral("t_bucket{vmrange=\"1e-2...1.1e-2\"} %1").arg(count);
        };
        QVERIFY(!evaluate("quantile(0.95, t)", {buckets(1), buckets(9)}));
        VERIFY_CONTAINS(Query("quantile(0.95, t)").missingIn(parseExposition(buckets(1))).value(), "no `le` label");
        VERIFY_CONTAINS(Query("percent(a, b)").missingIn(parseExposition("a 1")).value(), "no `b`");
        QVERIFY(!Query("b or 0").missingIn(parseExposition("a 1")));
    }

    void anExpressionReachesBackByItsLongestRangeAndOffset() {
        QCOMPARE((Expression{{}, R"(rate(a{path=~"[9h]"}[1m30s] offset 10s) / rate(b[500ms]))"}.reach()), 100s);
        QCOMPARE((Expression{{}, "sum(a)"}.reach()), 0s);
    }

    void aBadQueryIsRefused() {
        for (const QString text : {"sum(x)", "rate(x[5m])", "x{a=1}", "x{a=~\"(\"}", "quantile(95, x)", ""}) {
            QVERIFY2(errorOf([&] { const Query query(text); }) != "no error", qPrintable(text));
        }
    }
};

KNEEPOINT_SUITE(PrometheusTest);

} // namespace
} // namespace kneepoint::test

#include "prometheus_test.moc"
