#pragma once

#include "core/experiment/credential_finder.h"
#include "core/experiment/toml_spelling.h"

namespace kneepoint {

/// The credentials that were typed into each of an experiment's pieces, without the references, the schemes and the
/// names of cookies among them. A variable holds one if its name says so or if it is used where one belongs.
QList<QList<Credential>> typedCredentials(const QList<TomlPiece>& pieces);

/// What a report shows in place of a credential. Like a reference, it is never taken for one.
QString maskNumbered(qsizetype number);

} // namespace kneepoint
