#pragma once

#include "core/metrics/figures.h"
#include <QStringList>

namespace kneepoint {

/// What the headings of a table of stages mean: "P95 (ms)" is `p95_ms`, and "Connections" is `level` unless the table
/// has that too.
QStringList columnKeys(const QStringList& headings);

/// Null if the column holds no figure.
const MetricInfo* metricOfColumn(const QString& key);

/// The unit that may follow a number in the column, which is the same in every language.
QString unitOfColumn(const QString& key);

} // namespace kneepoint
