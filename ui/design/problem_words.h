#pragma once

#include "core/experiment/document.h"

namespace kneepoint::ui {

/// The message with the field's label in place of its key, to stand under that field.
QString inFormWords(const Problem& problem, const Document& document);
/// The same after where the field is: "Workload 1 › Step 2: “URL” is missing." Without a field, the line of the file.
QString locateInForm(const Problem& problem, const Document& document);

} // namespace kneepoint::ui
