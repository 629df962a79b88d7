#include "core/import/stage_columns.h"

#include "core/common/text.h"
#include "core/experiment/suggest.h"
#include <QRegularExpression>

namespace kneepoint {
namespace {

using enum StageColumn::Form;

/// The words of a heading, in small letters and between underscores.
QString spellingOf(QString heading) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    static const QRegularExpression camelCase(R"((?<=\p{Ll})(?=\p{Lu}\p{Ll}))");
    return heading.replace(camelCase, " ")
        .toLower()
        .replace('%', " percent ")
        .replace('/', " per ")
        .split(separators, Qt::SkipEmptyParts)
        .join('_');
}

QRegularExpressionMatch matchOf(const QString& pattern, const QString& spelling) {
    // Every cell of a file's first lines meets every pattern, and compiling one takes far longer than matching it.
    thread_local QHash<QString, QRegularExpression> compiled;
    if (!compiled.contains(pattern)) {
        compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
    }
    return compiled[pattern].match(spelling);
}

bool isExportedColumn(const QString& key) {
    return stageKeys().contains(key) || findMetric(key) != nullptr || statusOfColumn(key);
}

/// The meanings that are not plainly a column of the export.
const QMap<QString, StageColumn>& otherMeanings() {
    const auto failures = [](StageColumn::Form form, bool countsSuccesses) {
        return StageColumn{metric::failedPercent.name(), true, {}, form, countsSuccesses};
    };
    static const QMap<QString, StageColumn> meanings{{ignoredColumn, {ignoredColumn, true}},
                                                     {"failed_ratio", failures(Ratio, false)},
                                                     {"failed_count", failures(Count, false)},
                                                     {"success_percent", failures(Percent, true)},
                                                     {"success_ratio", failures(Ratio, true)}};
    return meanings;
}

QString unitIn(const QString& spelling) {
    return matchOf(QStringLiteral("(?:.*_)?(?<!per_)([nuµμm]?s|m?secs?|(?:milli|micro)?seconds|millis|[kmg]i?b)"),
                   spelling)
        .captured(1);
}

std::optional<StageColumn> latencyColumn(const QString& spelling) {
    static const QRegularExpression filler(
        "_(?:latency|latencies|lat|response|resp|res|time|rt|duration|http|req|request|line|in|of)(?=_)");
    static const QMap<QString, QString> statistics{
        {"median", "p50"},  {"med", "p50"},     {"avg", "mean"}, {"average", "mean"}, {"mean", "mean"},  {"max", "max"},
        {"maximum", "max"}, {"slowest", "max"}, {"min", "min"},  {"minimum", "min"},  {"fastest", "min"}};
    const QString unit = unitIn(spelling);
    const QString rest =
        QString('_' + spelling.chopped(unit.size()) + '_').remove(filler).split('_', Qt::SkipEmptyParts).join('_');
    const auto rank = matchOf(
        R"((?=.*\p{L})(?:t?p|pct|percentile)?_?(\d\d)_?(\d*)(?:th)?(?:_?(?:percent|percentile|pct|p)(?:_ile)?)?)",
        rest);
    const QString key =
        (rank.hasMatch() ? QString('p' + rank.captured(1) + rank.captured(2)) : statistics.value(rest)) + "_ms";
    return findMetric(key) != nullptr && !unit.endsWith('b') ? std::optional(StageColumn{key, true, unit})
                                                             : std::nullopt;
}

std::optional<StageColumn> failureColumn(const QString& spelling) {
    const auto match = matchOf(
        "(percent_(?:of_)?)?(?:http_|req_|request_|requests_)*(?:(err|errs|errors?|fail|fails|failed|failures?|ko)|"
        "success|successes|successful|succeeded|ok|availability)(?:_req|_reqs|_requests)?"
        "(_rate|_ratio)?(_percent|_pct|_percentage)?(?:_count)?",
        spelling);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const bool isShare = match.hasCaptured(3) || spelling == u"availability" || spelling == u"http_req_failed";
    return StageColumn{metric::failedPercent.name(),
                       true,
                       {},
                       match.hasCaptured(1) || match.hasCaptured(4) ? Percent
                       : isShare                                    ? PercentOrRatio
                                                                    : Count,
                       !match.hasCaptured(2)};
}

std::optional<StageColumn> columnNamed(const QString& spelling) {
    static const QString rate =
        "(?:[rqt]ps|(?:req|reqs|requests?|hits|ops|transactions|queries)_(?:per_)?(?:s|sec|second)|per_(?:s|sec))";
    static const QList<std::pair<QString, QString>> synonyms{
        {"(?:actual_|achieved_|avg_|mean_|measured_)?(?:throughput(?:_" + rate + ")?|" + rate + ')', "throughput"},
        {"endpoint", "workload"},
        {"errors_percent", "error_percent"},
        {"(?:total_(?:requests|reqs)|requests?_(?:count|total)|samples)", "requests"},
        {"(?:packet_loss(?:_percent)?|loss)", "loss_percent"},
        {"cpu_in_cores|cores_used", "cpu_cores"},
        {"(?:memory|mem|ram|rss)_[kmg]i?b", "memory_mib"}};
    for (const auto& [pattern, key] : synonyms) {
        if (matchOf(pattern, spelling).hasMatch()) {
            return StageColumn{key, true, key == u"memory_mib" ? unitIn(spelling) : QString()};
        }
    }
    if (matchOf("(?:throughput_)?(?:rpm|(?:req|reqs|requests)_per_min(?:ute)?)", spelling).hasMatch()) {
        return StageColumn{metric::throughput.name(), true, "rpm"};
    }
    const auto latency = latencyColumn(spelling);
    return latency ? latency : failureColumn(spelling);
}

/// Picks the level's column by priority, because wrk lists threads beside connections, and k6 users beside a rate.
void findLevel(QList<StageColumn>& columns, const QList<bool>& isChosen) {
    static const QList<std::pair<QString, LevelUnit>> names{
        {"connections", LevelUnit::Connections},
        {"(?:target|offered|arrival)_(?:rate|load|rps|qps|req_per_s|req_per_sec)(?:_rps|_per_s|_req_per_s)?",
         LevelUnit::Rate},
        {"conns|connection_count|concurrent_connections|c", LevelUnit::Connections},
        {"concurrency(?:_level)?|concurrent_requests", LevelUnit::Plain},
        {"(?:concurrent_|virtual_|active_|max_|num_|number_of_)?(?:users|vus?|vusers|clients)|user_count",
         LevelUnit::Users},
        {"(?:num_|number_of_)?threads|thread_count", LevelUnit::Users},
        {"load(?:_level)?|participants|subscribers|viewers", LevelUnit::Plain}};
    for (const auto& [pattern, unit] : names) {
        for (qsizetype index = 0; index < columns.size(); ++index) {
            if (!isChosen[index] && matchOf(pattern, columns[index].key).hasMatch()) {
                columns[index] = {.key = "level", .isUnderstood = true, .levelUnit = unit};
                return;
            }
        }
    }
}

StageColumn chosenColumn(const QString& heading, const QString& meaning) {
    if (otherMeanings().contains(meaning)) {
        return otherMeanings()[meaning];
    }
    if (!isExportedColumn(meaning)) {
        QStringList meanings;
        std::ranges::transform(columnMeanings(), std::back_inserter(meanings), &std::pair<QString, QString>::first);
        throw InputError(Text::tr("a column cannot hold `%1`; %2").arg(meaning, suggest(meaning, meanings)));
    }
    QList<StageColumn> alone{{spellingOf(heading)}};
    findLevel(alone, {false});
    const bool takesUnit = meaning.endsWith("_ms") || meaning.endsWith("_mib");
    const bool isPerMinute = meaning == metric::throughput.name() &&
                             matchOf("(?:.*_)?(?:rpm|per_min(?:ute)?)", spellingOf(heading)).hasMatch();
    return {.key = meaning,
            .isUnderstood = true,
            .unit = takesUnit ? unitIn(spellingOf(heading)) : QString(isPerMinute ? "rpm" : ""),
            .levelUnit = alone.first().levelUnit};
}

bool isTaken(const QList<StageColumn>& columns, const QString& key) {
    return std::ranges::any_of(columns, [&](const StageColumn& each) { return each.isUnderstood && each.key == key; });
}

/// A column that counts failures, or gives the share of successes, is used only if none gives the share of failures.
void findFigures(QList<StageColumn>& columns) {
    QList<std::pair<StageColumn*, StageColumn>> secondChoices;
    for (StageColumn& column : columns) {
        const auto meant = column.isUnderstood ? std::nullopt : columnNamed(column.key);
        if (meant && (meant->form == Count || meant->countsSuccesses)) {
            secondChoices.append({&column, *meant});
        } else if (meant && !isTaken(columns, meant->key)) {
            column = *meant;
        }
    }
    // A share of successes covers every kind of failure, while a count may be of one kind.
    std::ranges::stable_sort(secondChoices, {}, [](const auto& choice) { return choice.second.form == Count; });
    for (const auto& [column, meant] : std::as_const(secondChoices)) {
        const bool isNeedless =
            isTaken(columns, meant.key) || (meant.form == Count && isTaken(columns, metric::errorPercent.name()));
        *column = isNeedless ? StageColumn{ignoredColumn, true} : meant;
    }
}

} // namespace

const QStringList& stageKeys() {
    static const QStringList keys{"level",      "workload", "workload_level", "stage",    "verdict",   "flags",
                                  "host_cores", "host",     "profile_part",   "added_by", "level_unit"};
    return keys;
}

QString StageColumn::meaning() const {
    if (!isUnderstood || form == PercentOrRatio || (form == Count && countsSuccesses)) {
        return {};
    }
    for (const auto& [name, other] : otherMeanings().asKeyValueRange()) {
        if (other.key == key && other.form == form && other.countsSuccesses == countsSuccesses) {
            return name;
        }
    }
    return key;
}

bool isSameHeading(const QString& first, const QString& second) {
    return first.simplified().compare(second.simplified(), Qt::CaseInsensitive) == 0;
}

QList<StageColumn> stageColumns(const QStringList& headings, const ColumnChoices& choices) {
    QList<StageColumn> columns;
    QList<bool> isChosen;
    for (const QString& heading : headings) {
        const auto choice = std::find_if(choices.keyBegin(), choices.keyEnd(),
                                         [&](const QString& chosen) { return isSameHeading(chosen, heading); });
        isChosen << (choice != choices.keyEnd());
        const QString spelling = spellingOf(heading);
        columns << (isChosen.last() ? chosenColumn(heading, choices[*choice].trimmed().toLower())
                                    : StageColumn{spelling, spelling.isEmpty() || isExportedColumn(spelling)});
    }
    if (!isTaken(columns, "level")) {
        findLevel(columns, isChosen);
    }
    findFigures(columns);
    // A "Label" column is taken for the workload's name only beside JMeter's "# Samples".
    if (const auto label = std::ranges::find(columns, "label", &StageColumn::key);
        label != columns.end() && !isTaken(columns, "workload") &&
        headings.contains("# Samples", Qt::CaseInsensitive)) {
        *label = {"workload", true};
    }
    return columns;
}

QStringList columnKeys(const QStringList& headings, const ColumnChoices& choices) {
    QStringList keys;
    std::ranges::transform(stageColumns(headings, choices), std::back_inserter(keys), &StageColumn::key);
    return keys;
}

QList<std::pair<QString, QString>> columnMeanings() {
    QList<std::pair<QString, QString>> meanings{{ignoredColumn, Text::tr("Leave it out")},
                                                {"level", Text::tr("Level of load")},
                                                {"workload", Text::tr("Workload's name")}};
    const auto add = [&](const MetricDef& definition) {
        if (std::ranges::count(meanings, definition.metric.name(), &std::pair<QString, QString>::first) == 0) {
            meanings.append({definition.metric.name(), definition.heading()});
        }
    };
    for (const Metric usual :
         {metric::throughput, metric::p50, metric::p90, metric::p95, metric::p99, metric::meanLatency, metric::cpuMean,
          metric::memoryMax, metric::lossPercent, metric::failedPercent}) {
        add(definitionOf(usual));
    }
    meanings += {{"failed_ratio", Text::tr("Failed, from 0 to 1")},
                 {"failed_count", Text::tr("Failed, as a count")},
                 {"success_percent", Text::tr("Succeeded, in percent")},
                 {"success_ratio", Text::tr("Succeeded, from 0 to 1")},
                 {"host_cores", Text::tr("The machine's cores")}};
    std::ranges::for_each(allMetrics(), add);
    return meanings;
}

HeadingTopic topicOfHeading(const QString& heading) {
    static const QRegularExpression failure(
        R"(err|fail|time_?out|timed_out|[45](?:xx|\d\d)|non_2|success|loss|lost|drop|refus|reject)");
    static const QRegularExpression harmless(
        R"((?:^|_)(?:cpu|cores?|mem|memory|ram|rss|heap|disk|bytes|[kmg]i?b|[kmg]bps|bandwidth|transfer|date|run|id|no|)"
        R"(replicas|nodes|pods|instances|workers|threads|users|vus|connections|cost|price|version|notes?|stdev|stddev)(?:_|$))");
    const QString spelling = spellingOf(heading);
    if (spelling.contains(failure)) {
        return HeadingTopic::Failures;
    }
    return spelling.contains(harmless) ? HeadingTopic::Harmless : HeadingTopic::Unknown;
}

} // namespace kneepoint
