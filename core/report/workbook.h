#pragma once

#include "core/report/report.h"

namespace kneepoint {

/// An XLSX workbook with a sheet for each of the report's tables. With a sizing table, that sheet computes it from
/// its assumptions. Throws Error.
QByteArray toWorkbook(const Report& report, const std::optional<Sizing>& sizing = {});

} // namespace kneepoint
