#include "core/common/program.h"

#include <QCoreApplication>
#include <QTranslator>

#include <QLibraryInfo>
#include <QLocale>
#include <csignal>
#include <sys/resource.h>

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

    // The usual soft limit of 1,024 files would cap a worker near 1,000 connections.
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1'048'576));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

} // namespace kneepoint
