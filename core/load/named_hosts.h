#pragma once

#include <QMap>
#include <QUrl>

namespace kneepoint {

/// Where somebody else's program sends load cannot be known. The addresses that it is given are the best sign.
inline QStringList hostsNamedIn(const QMap<QString, QString>& values) {
    QStringList hosts;
    for (const QString& value : values) {
        if (const QString host = QUrl(value).host(); !host.isEmpty()) {
            hosts << host;
        }
    }
    return hosts;
}

} // namespace kneepoint
