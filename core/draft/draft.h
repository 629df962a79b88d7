#pragma once

#include "core/experiment/document.h"

#include <QMap>
#include <QStringList>

namespace kneepoint {

/// A workload made from a recording.
struct Draft {
    QJsonObject workload;
    /// The recording's credentials, by the environment variable that stands for each. They belong in no file.
    QMap<QString, QString> environment;
    QStringList notes;
    /// As in `Recording`.
    QMap<QString, bool> hosts;

    /// With a few short stages around it.
    [[nodiscard]] Document experiment() const;
};

/// Throws InputError.
QString readRecordingFile(const QString& path);

/// Reads curl commands or a HAR file. The variables in `taken` are not used, and `hosts` are those of a HAR file to
/// keep. Throws InputError.
Draft draftWorkload(const QString& recording, const QStringList& taken = {}, const QStringList& hosts = {});

} // namespace kneepoint
