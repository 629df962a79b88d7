#include "core/report/export.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/experiment/masking.h"
#include "core/report/report.h"
#include "core/report/workbook.h"
#include "core/store/store.h"
#include "core/tables/comparison_tables.h"
#include "core/tables/json_output.h"
#include "core/tables/run_tables.h"
#include "core/tables/sizing_json.h"
#include "core/tables/sizing_tables.h"
#include <QJsonDocument>

namespace kneepoint {
namespace {

/// A usual load and a spike far above it show too little of the curve to advise on hardware unasked.
bool isOnlyASpike(const RunRecord& run) {
    return std::ranges::any_of(
        curvesOf(run), [](const Curve& curve) { return !curve.aftermath.isEmpty() && curve.points.size() < 3; });
}

QByteArray render(const Report& report, ExportFormat format, const std::optional<Sizing>& sizing = {}) {
    switch (format) {
    case ExportFormat::Workbook:
        return toWorkbook(report, sizing);
    case ExportFormat::Html:
        return toHtml(report).toUtf8();
    case ExportFormat::Pdf:
        return toPdf(report);
    default:
        return toMarkdown(report).toUtf8();
    }
}

} // namespace

ExportExtras extrasFor(Store& store, qint64 run, ExportFormat format) {
    const bool hasCharts = format == ExportFormat::Html || format == ExportFormat::Pdf;
    return {format == ExportFormat::Json ? store.seconds(run) : RunSeconds(),
            hasCharts ? std::optional(store.timeline(run)) : std::nullopt};
}

QByteArray exportRun(const RunRecord& stored, const SizingRequest& request, ExportFormat format, ExportContent content,
                     const ExportExtras& extras) {
    const RunRecord run = maskCredentials(stored);
    const QList<RunRecord> sized = QList{run} + maskCredentials(extras.sizedWith);
    std::optional<Sizing> sizing;
    if (content == ExportContent::Sizing || (content == ExportContent::Everything && format != ExportFormat::Csv)) {
        sizing = sizeMachines(sized, request);
    }
    if (content == ExportContent::Sizing && !sizing->refusal.isEmpty()) {
        throw InputError(sizing->refusal);
    }
    if (format == ExportFormat::Csv) {
        return toCsv(sizing ? fullSizingTable(*sizing, *std::ranges::find(sized, sizing->run, &RunRecord::id))
                            : fullStageTable(run, analyse(run)))
            .toUtf8();
    }
    if (format != ExportFormat::Json) {
        const ReportScope scope{content != ExportContent::Sizing, extras.withExperiment};
        if (content == ExportContent::Everything && request.toJson() == SizingRequest().toJson() && isOnlyASpike(run)) {
            sizing.reset();
        }
        return render(reportOn(run, sizing, scope, extras.timeline), format, sizing);
    }
    QJsonObject json = content == ExportContent::Sizing ? runSummaryToJson(run) : runToJson(run, analyse(run));
    json["host"] = run.host;
    if (sizing) {
        json["sizing"] = sizingToJson(*sizing);
    }
    QByteArray text = QJsonDocument(json).toJson();
    if (content != ExportContent::Sizing) {
        // The per-second data goes on one line, since indenting its many small numbers would make the file ten times as
        // large.
        text.replace(text.lastIndexOf("\n}"), 2,
                     ",\n    \"seconds\": " + compactJson(maskCredentials(stored, extras.seconds.toJson())) + "\n}");
    }
    return text;
}

QByteArray exportComparison(const QList<RunRecord>& runs, ExportFormat format) {
    const Comparison comparison = compareRuns(maskCredentials(runs));
    if (format == ExportFormat::Csv) {
        return toCsv(fullDifferenceTable(comparison)).toUtf8();
    }
    return format == ExportFormat::Json ? QJsonDocument(comparisonToJson(comparison)).toJson()
                                        : render(reportOn(comparison), format);
}

} // namespace kneepoint
