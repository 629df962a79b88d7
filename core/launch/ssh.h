#pragma once

#include <QStringList>

namespace kneepoint {

/// The `ssh` command that runs `words` on the host. An empty `configFile` leaves the user's own in force.
QStringList sshCommand(const QString& host, const QString& configFile, const QStringList& words);

} // namespace kneepoint
