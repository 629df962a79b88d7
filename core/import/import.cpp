#include "core/import/import.h"

#include "core/common/program.h"
#include "core/common/text.h"
#include "core/import/recognition.h"
#include "core/import/staging.h"
#include <QFileInfo>

namespace kneepoint {
namespace {

void stamp(RunRecord& run, const QString& path) {
    if (!run.startedAt.isValid()) {
        run.name = QFileInfo(path.endsWith(".gz") ? path.chopped(3) : path).completeBaseName();
        run.status = RunStatus::Finished;
        run.startedAt = QDateTime::currentDateTimeUtc();
        run.versions = {{"kneepoint", programVersion()}};
    }
    run.sourcePath = QFileInfo(path).absoluteFilePath();
    run.imported = true;
}

QList<Imported> readTests(const QString& path, const ImportOptions& options, const ImportProgress& progress) {
    try {
        TextSource source(path, progress);
        QList<Imported> tests = readByContent(source, options);
        for (Imported& test : tests) {
            stamp(test.run, path);
            if (test.ramp) {
                stamp(test.ramp->run, path);
            }
        }
        if (tests.size() > 1) {
            tests.first().run.warnings << Text::tr("%1 holds %n separate test(s), and each became a stage.", nullptr,
                                                   static_cast<int>(tests.size()))
                                              .arg(QFileInfo(path).fileName());
        }
        return tests;
    } catch (const UnknownColumns& error) {
        throw UnknownColumns(Text::tr("%1: %2").arg(path, error.message()), error.columns);
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(path, error.message()));
    }
}

bool holdsOneLevel(const Imported& test) {
    return test.run.stages.size() == 1 && test.run.outline.workloads.size() == 1 && test.run.experimentText.isEmpty();
}

} // namespace

Imported importFiles(const QStringList& paths, const ImportOptions& options) {
    QList<Imported> tests;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        tests += readTests(paths[index], options, [&](double share) {
            return !options.progress ||
                   options.progress((static_cast<double>(index) + share) / static_cast<double>(paths.size()));
        });
        const bool alone = paths.size() == 1 && tests.size() == 1 && options.levels.isEmpty();
        if (alone &&
            (!holdsOneLevel(tests.last()) || tests.last().run.stages.first().header.workloadLevels.size() == 1)) {
            return tests.last();
        }
        if (!std::ranges::all_of(tests, holdsOneLevel)) {
            throw InputError(
                Text::tr("%1 is a run of its own, so it takes neither other files nor a level.").arg(paths[index]));
        }
    }
    return stageTogether(tests, options.levels);
}

} // namespace kneepoint
