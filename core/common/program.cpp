#include "core/common/program.h"

#include "core/common/open_files.h"

#include <QCoreApplication>
#include <QTranslator>

#include <QLibraryInfo>
#include <QLocale>
#include <csignal>

namespace kneepoint {

QString programVersion() {
    return QStringLiteral(KNEEPOINT_VERSION);
}

void initialiseProgram() {
    QCoreApplication::setOrganizationName("kneepoint");
    QCoreApplication::setApplicationName("kneepoint");
    QCoreApplication::setApplicationVersion(programVersion());

    const QString language = qEnvironmentVariable(languageVariable, "en");
    QLocale::setDefault(QLocale(language));
    for (const QString& catalogue :
         QStringList{":/translations/kneepoint_en", ":/translations/kneepoint_" + language,
                     QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + language}) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        if (translator->load(catalogue)) {
            QCoreApplication::installTranslator(translator);
        }
    }

    // A peer that has gone must show as a failed write, not end the process.
    std::signal(SIGPIPE, SIG_IGN);

    raiseOpenFileLimit();
}

} // namespace kneepoint
