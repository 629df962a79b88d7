#include "core/import/import.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/program.h"
#include "core/common/text.h"
#include "core/import/csv_log.h"
#include "core/import/formats.h"
#include "core/import/lk_import.h"
#include "core/import/stage_import.h"
#include "core/import/staging.h"
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace kneepoint {
namespace {

Imported readJson(const QString& text) {
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8(), &error);
    if (json.isNull()) {
        throw InputError(
            Text::tr("its JSON is not valid (%1); the file may have been cut off").arg(error.errorString()));
    }
    for (const auto& [read, first, second] : {std::tuple{&readOwnExport, "stages", "outline"},
                                              {readK6Summary, "metrics", "metrics"},
                                              {readAutocannon, "latency", "connections"},
                                              {readVegeta, "latencies", "status_codes"},
                                              {readOha, "summary", "statusCodeDistribution"}}) {
        if (json.object().contains(QLatin1String(first)) && json.object().contains(QLatin1String(second))) {
            return read(json.object());
        }
    }
    throw InputError(
        Text::tr("this JSON is not a result of k6, autocannon, vegeta or oha, nor a run that Kneepoint exported"));
}

Imported readByContent(TextSource& source) {
    static const QRegularExpression k6Line(R"re(^\s*\{[^\r\n]*"type":\s*"(Metric|Point)")re");
    static const QRegularExpression dockerStats(R"("CPUPerc"|CPU %[^\r\n]*MEM USAGE|MEM USAGE[^\r\n]*CPU %)",
                                                QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bareJtl(R"(^\d{13}[,;\t]\d+[,;\t][^\r\n]*[,;\t](true|false)[,;\t])");
    const QString& head = source.head();
    const bool json = head.trimmed().startsWith('{');
    if (head.contains(k6Line)) {
        return readK6Lines(source);
    }
    if (head.contains(dockerStats) && !(json && head.contains("\"capacity_at_least\""))) {
        return readDockerStats(source);
    }
    if (json) {
        return readJson(source.whole(512 * mebibyte));
    }
    if (head.contains("<testResults")) {
        return readJmeterXml(source);
    }
    if (const bool headed = CsvLog::hasHeader(head, {"timeStamp", "elapsed"}); headed || head.contains(bareJtl)) {
        return readJmeterCsv(source, headed);
    }
    if (CsvLog::hasHeader(head, {"User Count", "Total Request Count"})) {
        return readLocustHistory(source);
    }
    if (CsvLog::hasHeader(head, {"Request Count", "Failure Count"})) {
        return readLocustStats(source);
    }
    const QString text = source.whole(16 * mebibyte);
    const auto fromLk = readLkOutput(text);
    return {fromLk ? *fromLk : readStageTable(text)};
}

void stamp(RunRecord& run, const QString& path) {
    if (!run.startedAt.isValid()) {
        run.name = QFileInfo(path).completeBaseName();
        run.status = RunStatus::Finished;
        run.startedAt = QDateTime::currentDateTimeUtc();
        run.versions = {{"kneepoint", programVersion()}};
    }
    run.sourcePath = QFileInfo(path).absoluteFilePath();
    run.imported = true;
}

Imported readOne(const QString& path, const ImportProgress& progress) {
    try {
        TextSource source(path, progress);
        Imported imported = readByContent(source);
        stamp(imported.run, path);
        if (imported.ramp) {
            stamp(imported.ramp->run, path);
        }
        return imported;
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(path, error.message()));
    }
}

bool holdsOneLevel(const Imported& file) {
    return file.run.stages.size() == 1 && file.run.outline.workloads.size() == 1 && file.run.experimentText.isEmpty();
}

} // namespace

Imported importFiles(const QStringList& paths, const ImportOptions& options) {
    QList<Imported> files;
    for (const QString& path : paths) {
        files << readOne(path, [&](double share) {
            return !options.progress ||
                   options.progress((static_cast<double>(files.size()) + share) / static_cast<double>(paths.size()));
        });
        const bool alone = paths.size() == 1 && options.levels.isEmpty();
        if (alone &&
            (!holdsOneLevel(files.last()) || files.last().run.stages.first().header.workloadLevels.size() == 1)) {
            return files.last();
        }
        if (!holdsOneLevel(files.last())) {
            throw InputError(
                Text::tr("%1 is a run of its own, so it takes neither other files nor a level.").arg(path));
        }
    }
    return stageTogether(files, options.levels);
}

} // namespace kneepoint
