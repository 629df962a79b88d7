#include "ui/window_state.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace kneepoint::ui {
namespace {

QString stateKeyOf(const QString& storePath) {
    const QByteArray path = QFileInfo(storePath).absoluteFilePath().toUtf8();
    return "state/" + QString::fromLatin1(QCryptographicHash::hash(path, QCryptographicHash::Sha256).toHex().first(16));
}

} // namespace

WindowState WindowState::load(const QString& storePath) {
    QSettings settings;
    settings.beginGroup(stateKeyOf(storePath));
    WindowState state{settings.value("page").toInt(),
                      settings.value("experiment").toString(),
                      {},
                      settings.value("sized").toLongLong()};
    for (const QString& run : settings.value("ticked").toStringList()) {
        state.ticked << run.toLongLong();
    }
    return state;
}

void WindowState::save(const QString& storePath) const {
    QStringList runs;
    for (const qint64 run : ticked) {
        runs << QString::number(run);
    }
    QSettings settings;
    settings.beginGroup(stateKeyOf(storePath));
    settings.setValue("page", page);
    settings.setValue("experiment", experiment);
    settings.setValue("ticked", runs);
    settings.setValue("sized", sized);
}

} // namespace kneepoint::ui
