#include "ui/widgets/export_flow.h"

#include "core/common/background.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/store/store.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parts.h"
#include <QFileInfo>

namespace kneepoint::ui {

void exportToFile(Label* message, const QString& stem, ExportFormat usual,
                  const std::function<QByteArray(ExportFormat)>& make) {
    const QString path =
        chooseNewFile(message->window(), Text::tr("Export"), stem + '.' + exportFormatName(usual),
                      {Text::tr("Workbook (*.xlsx)"), Text::tr("Web page (*.html)"), Text::tr("PDF (*.pdf)"),
                       Text::tr("Markdown (*.md)"), Text::tr("CSV (*.csv)"), Text::tr("JSON (*.json)")});
    if (path.isEmpty()) {
        return;
    }
    message->say(Text::tr("Writing %1…").arg(path), Role::Note);
    runInBackground(
        message,
        [path, make] {
            const auto format = exportFormatName.parse(QFileInfo(path).suffix().toLower());
            writeFile(path, format ? make(*format)
                                   : throw InputError(
                                         Text::tr("End the file's name in .xlsx, .html, .pdf, .md, .csv or .json.")));
        },
        [message, path](const std::optional<QString>& failure) {
            message->say(failure.value_or(Text::tr("Wrote %1").arg(path)), failure ? Role::Error : Role::Note);
        });
}

void exportStoredRun(Label* message, const QString& storePath, qint64 run) {
    exportToFile(message, QStringLiteral("run-%1").arg(run), ExportFormat::Html, [storePath, run](ExportFormat format) {
        Store store(storePath);
        const RunRecord stored = store.run(run);
        return exportRun(stored, SizingRequest::fromJson(stored.annotations.sizing), format, ExportContent::Everything,
                         extrasFor(store, run, format));
    });
}

QPushButton* exportButton(const QString& name, Role role) {
    QPushButton* made = button(Text::tr("Export…"), name, role);
    made->setShortcut(Qt::CTRL | Qt::Key_E);
    made->setToolTip(Text::tr("As a workbook, a web page, PDF, Markdown, CSV or JSON (Ctrl+E)."));
    return made;
}

} // namespace kneepoint::ui
