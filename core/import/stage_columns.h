#pragma once

#include "core/metrics/figures.h"
#include <QStringList>

namespace kneepoint {

/// What the headings of a table of stages mean: "P95 (ms)" is `p95_ms`, and "Connections" is `level` unless the table
/// has that too.
QStringList columnKeys(const QStringList& headings);

} // namespace kneepoint
