#include "core/exchange/import.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/program.h"
#include "core/common/text.h"
#include "core/exchange/lk_import.h"
#include "core/exchange/stage_import.h"

#include <QFileInfo>

namespace kneepoint {

RunRecord importRun(const QString& path) {
    const QString text = readTextFile(path, 16 * mebibyte);
    try {
        const auto fromLk = readLkOutput(text);
        RunRecord run = fromLk ? *fromLk : readStageTable(text);
        run.name = QFileInfo(path).completeBaseName();
        run.status = RunStatus::Finished;
        run.startedAt = QDateTime::currentDateTimeUtc();
        run.sourcePath = QFileInfo(path).absoluteFilePath();
        run.versions = {{"kneepoint", programVersion()}};
        return run;
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(path, error.message()));
    }
}

} // namespace kneepoint
