#pragma once

#include <QStringList>

namespace kneepoint {

/// The choice that is a slip of the fingers away, or an empty string.
QString closestTo(const QString& typed, const QStringList& choices);

/// "did you mean `duration`?" when one choice is that close, otherwise the list of choices.
QString suggest(const QString& typed, const QStringList& choices);

} // namespace kneepoint
