#pragma once

#include "core/analysis/gate.h"
#include "core/tables/table.h"

namespace kneepoint {

/// A row for each of the baseline's, with each gated figure beside its limit.
Table gateTable(const GateResult& result);
/// The limits in a sentence.
QString describeLimits(const GateLimits& limits);

QJsonObject gateToJson(const GateResult& result);
/// One test case for each row.
QByteArray gateToJunit(const GateResult& result, const QString& title);
QString gateToMarkdown(const GateResult& result, const QString& title);

} // namespace kneepoint
