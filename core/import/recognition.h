#pragma once

#include "core/import/text_source.h"

namespace kneepoint {

/// Finds the reader for a file's format, and gives each test that the file holds; at least one. Throws InputError.
QList<Imported> readByContent(TextSource& source, const ImportOptions& options);

} // namespace kneepoint
