#include "core/exchange/export.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/exchange/json_output.h"
#include "core/exchange/run_tables.h"
#include "core/exchange/sizing_tables.h"

namespace kneepoint {
namespace {

QString paragraphs(const QStringList& texts) {
    QString markdown;
    for (const QString& text : texts) {
        markdown += text.isEmpty() ? QString() : QString('\n' + escapeMarkdown(text) + '\n');
    }
    return markdown;
}

QString heading(const QString& text) {
    return "\n## " + text + '\n';
}

QString bullets(const QStringList& texts) {
    QString markdown = "\n";
    for (const QString& text : texts) {
        markdown += "- " + escapeMarkdown(text) + '\n';
    }
    return markdown;
}

QString inputsOf(const RunRecord& run) {
    QStringList facts{
        Text::tr("Host: %1").arg(hostSummary(run)),
        Text::tr("Started %1; %2.").arg(run.startedAt.toUTC().toString(Qt::ISODate), describeStatus(run.status))};
    for (const Override& change : run.overrides) {
        facts << (change.source == Override::Source::Environment
                      ? Text::tr("From the environment: %1").arg(change.key)
                      : (change.source == Override::Source::Sweep ? Text::tr("Set by the sweep: %1=%2")
                                                                  : Text::tr("Set on the command line: %1=%2"))
                            .arg(change.key, change.value));
    }
    QString fence = "```";
    while (run.experimentText.contains(fence)) {
        fence += '`';
    }
    return bullets(facts) +
           (run.experimentText.isEmpty()
                ? QString()
                : QString('\n' + fence + "toml\n" + run.experimentText.trimmed() + '\n' + fence + '\n'));
}

QString report(const RunRecord& run, const std::optional<Sizing>& sizing, ExportContent content) {
    const Findings findings = analyse(run);
    QString markdown =
        "# " + escapeMarkdown(run.title()) + '\n' + paragraphs(findings.conclusion.split('\n') << run.message);
    QStringList caveats = findings.caveats;
    if (content != ExportContent::Sizing) {
        markdown += heading(Text::tr("Stages")) + '\n' + toMarkdown(stageTable(run, findings)) +
                    paragraphs(describeScalability(findings));
    }
    if (sizing) {
        markdown += heading(Text::tr("Sizing")) + paragraphs({sizingConclusion(*sizing), describeModel(*sizing)});
        markdown += sizing->rows.isEmpty() ? QString() : QString('\n' + toMarkdown(sizingTable(*sizing)));
        caveats += sizing->caveats;
        caveats.removeDuplicates();
    }
    if (!caveats.isEmpty()) {
        markdown += heading(Text::tr("Caveats")) + bullets(caveats);
    }
    return markdown + heading(Text::tr("Inputs")) + inputsOf(run);
}

} // namespace

QByteArray exportRun(const RunRecord& run, const SizingRequest& request, ExportFormat format, ExportContent content) {
    std::optional<Sizing> sizing;
    if (content == ExportContent::Sizing || (content == ExportContent::Everything && format != ExportFormat::Csv)) {
        sizing = sizeMachines(run, request);
    }
    if (content == ExportContent::Sizing && !sizing->model.value) {
        throw InputError(sizing->model.refusal);
    }
    if (format == ExportFormat::Csv) {
        return toCsv(sizing ? fullSizingTable(*sizing, run) : fullStageTable(run, analyse(run))).toUtf8();
    }
    if (format == ExportFormat::Markdown) {
        return report(run, sizing, content).toUtf8();
    }
    QJsonObject json = content == ExportContent::Sizing ? runSummaryToJson(run) : runToJson(run, analyse(run));
    json["host"] = run.host;
    if (sizing) {
        json["sizing"] = sizingToJson(*sizing);
    }
    return QJsonDocument(json).toJson();
}

} // namespace kneepoint
