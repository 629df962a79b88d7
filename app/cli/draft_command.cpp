#include "app/cli/draft_command.h"

#include "core/catalog/catalog.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/draft/draft.h"
#include "core/experiment/toml_writer.h"

namespace kneepoint::cli {
namespace {

int draft(const Invocation& invocation) {
    const QString path = invocation.operands().first();
    const QString recording = readRecordingFile(path == u"-" ? QStringLiteral("/dev/stdin") : path);
    Draft draft;
    try {
        draft = draftWorkload(recording, {},
                              invocation.values("host").join(',').remove(' ').split(',', Qt::SkipEmptyParts));
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2.").arg(path, error.message()));
    }
    const QString toml = toToml(draft.experiment(), builtInCatalog());
    if (!invocation.has("host") && !draft.hosts.keys(false).isEmpty()) {
        draft.notes << Text::tr("To choose the hosts, give --host for each one to keep.");
    }
    if (!draft.environment.isEmpty()) {
        draft.notes
            << Text::tr("Credentials are not written. Before a run, set %1.").arg(draft.environment.keys().join(", "));
    }
    if (invocation.has("output")) {
        writeFile(invocation.value("output"), toml.toUtf8());
    }
    invocation.print(QJsonObject{{"experiment", toml},
                                 {"environment", toJsonArray(draft.environment.keys())},
                                 {"notes", toJsonArray(draft.notes)}},
                     invocation.has("output") ? QString() : toml);
    std::ranges::for_each(draft.notes, printError);
    return ExitDone;
}

} // namespace

Command draftCommand() {
    return {
        "draft",
        "FILE",
        1,
        1,
        Text::tr("Makes an experiment from a curl command or a HAR file; - is standard input."),
        {{"output", Text::tr("Where to write it, instead of standard output."), "PATH"},
         {"host", Text::tr("A host of the HAR file to keep; give it once for each. Without it, the first page's site."),
          "HOST"}},
        draft};
}

} // namespace kneepoint::cli
