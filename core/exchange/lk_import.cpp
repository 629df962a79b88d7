#include "core/exchange/lk_import.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/lk/lk_report.h"
#include "core/metrics/workload_totals.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

constexpr auto workloadName = "lk";

std::optional<qint64> subscribersOf(const lk::Report& report) {
    if (report.plan) {
        return report.plan->subscribers;
    }
    const qint64 each = report.subscribers.value(0).tracksPublished;
    return report.total && each > 0 ? std::optional(report.total->tracksPublished / each) : std::nullopt;
}

/// The output does not name the layout. If no subscriber got more than a layout's cap and most got just that, the
/// cap is what was to be expected.
qint64 expectedTracks(const lk::Report& report) {
    const qint64 published = report.total->tracksPublished;
    if (!report.hasEverySubscriber()) {
        return published;
    }
    const qint64 most = std::ranges::max(report.subscribers, {}, &lk::SummaryRow::tracks).tracks;
    const bool usual =
        2 * std::ranges::count(report.subscribers, most, &lk::SummaryRow::tracks) > report.subscribers.size();
    const bool bothKinds = report.plan ? report.plan->audioPublishers > 0 && report.plan->videoPublishers > 0
                                       : std::ranges::count(report.tracks, "audio", &lk::TrackRow::kind) %
                                                 std::max<qsizetype>(1, report.tracks.size()) >
                                             0;
    const bool capped =
        std::ranges::count(std::array{6, 9, 16, 25}, static_cast<double>(most) / (bothKinds ? 2 : 1)) > 0;
    return usual && capped ? std::min(published, most * report.subscribers.size()) : published;
}

StageResult stageOf(const lk::Report& report, RunRecord& run) {
    const auto subscribers = subscribersOf(report);
    Frame frame;
    frame.phase = Phase::Drain;
    frame.lossBasis = LossBasis::DiscardedFrames;
    report.addFailuresTo(frame);
    report.addTotalsTo(frame);
    if (const auto failed = report.failedSubscribers(); failed && subscribers) {
        const qint64 people = report.plan ? report.plan->people() : *subscribers;
        frame.measured.add(counter::joins, people);
        frame.measured.add(counter::joined, people - std::max<qint64>(*failed, report.errors.size()));
    }
    frame.measured.add(counter::tracksExpected, report.total ? expectedTracks(report) : 0);
    WorkloadTotals totals;
    totals.add(0, frame);
    Figures figures = totals.figures();
    if (report.total) {
        // The track table may have been cut, so lk's own total is taken.
        figures.set(Metric::DiscardPercent, report.total->delivery.discardedPercent);
        figures.set(Metric::MeanLatency, report.total->delivery.latencyMs);
    } else {
        run.warnings << Text::tr("lk printed no summary, so there are no totals. That is not the same as no loss.");
    }
    if (!subscribers) {
        run.warnings << Text::tr(
            "The output does not show how many subscribers there were, so its level is given as 1.");
    }
    const auto level = static_cast<int>(std::clamp<qint64>(subscribers.value_or(1), 1, highestLevel));
    StageResult stage;
    stage.header = {
        .index = static_cast<int>(run.stages.size()), .level = level, .workloadLevels = {{workloadName, level}}};
    stage.header.timing.duration = report.hold.value_or(0ms);
    stage.complete = report.total.has_value();
    stage.measured = stage.header.timing.duration;
    stage.workloads[workloadName] = {level, figures, totals.failures(), totals.details(), report.toJson()};
    return stage;
}

} // namespace

std::optional<RunRecord> readLkOutput(const QString& text) {
    static const QRegularExpression lineBreak(R"(\r\n?|\n)");
    QList<lk::Report> reports(1);
    for (const QString& line : text.split(lineBreak)) {
        if (reports.last().total || (line.contains("Starting load test with") && !reports.last().isEmpty())) {
            reports.emplace_back();
        }
        reports.last().readLine(line);
    }
    reports.removeIf(std::mem_fn(&lk::Report::isEmpty));
    if (reports.isEmpty()) {
        return std::nullopt;
    }
    if (reports.size() > mostStages) {
        throw InputError(Text::tr("it holds more than %1 tests").arg(mostStages));
    }
    RunRecord run;
    const auto square = [](const lk::Report& report) {
        return report.plan && report.plan->people() == 2 * report.plan->subscribers;
    };
    const auto oneKind = [](const lk::Report& report) {
        return report.plan && report.plan->audioPublishers * qint64{report.plan->videoPublishers} == 0;
    };
    run.outline.workloads = {{.name = workloadName,
                              .kind = workloadName,
                              .levelUnit = std::ranges::all_of(reports, square) ? LevelUnit::Room : LevelUnit::Plain,
                              .workUnit = WorkUnit::Tracks,
                              .tracksEach = std::ranges::all_of(reports, oneKind) ? 1 : 2}};
    for (const lk::Report& report : std::as_const(reports)) {
        run.stages << stageOf(report, run);
    }
    run.warnings.removeDuplicates();
    return run;
}

} // namespace kneepoint
