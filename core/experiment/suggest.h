#pragma once

#include <QStringList>

namespace kneepoint {

/// "did you mean `duration`?" when one choice is a slip of the fingers away, otherwise the list of choices.
QString suggest(const QString& typed, const QStringList& choices);

} // namespace kneepoint
