#pragma once

#include <QStringList>

namespace kneepoint {

/// Splits text into commands and their words as a shell would, without running or expanding anything. Throws
/// InputError.
QList<QStringList> splitCommands(const QString& text);

} // namespace kneepoint
