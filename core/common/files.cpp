#include "core/common/files.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QFile>
#include <QSaveFile>
#include <QTextStream>

namespace kneepoint {

QByteArray readFile(const QString& path, qint64 limit) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(Text::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    }
    QByteArray content = file.read(limit + 1);
    if (content.size() > limit) {
        throw InputError(
            Text::tr("%1 is larger than the limit of %2 MiB.").arg(path, QString::number(limit / mebibyte)));
    }
    return content;
}

QString readTextFile(const QString& path, qint64 limit) {
    QString text = QTextStream(readFile(path, limit)).readAll();
    if (text.contains(QChar::ReplacementCharacter)) {
        throw InputError(Text::tr("%1 is not UTF-8 text. Save it as UTF-8.").arg(path));
    }
    return text;
}

void writeFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit()) {
        throw InputError(Text::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    }
}

} // namespace kneepoint
