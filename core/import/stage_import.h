#pragma once

#include "core/import/import.h"

namespace kneepoint {

/// Reads a table of stages, as CSV or inside a Markdown document. Throws InputError with the line, the column and the
/// cause.
RunRecord readStageTable(const QString& text, const ImportOptions& options);

} // namespace kneepoint
