#pragma once

#include "ui/design/pairs_editor.h"

namespace kneepoint::ui {

/// The parameters of an address as they are written, with their escapes, `{{values}}` and `${variables}`.
Pairs parametersOf(const QString& url);

/// Escapes only what would otherwise end a name or a value, so that the other parameters stay as they were written.
QString withParameters(const QString& url, const Pairs& parameters);

} // namespace kneepoint::ui
