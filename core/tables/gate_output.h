#pragma once

#include "core/analysis/gate.h"
#include "core/tables/table.h"

namespace kneepoint {

/// The table has a row for each `GateRow`, with each gated figure beside its limit.
Table gateTable(const GateResult& result);
/// Puts the reasons under the table, where they do not make it too wide for a terminal.
QString gateToText(const GateResult& result);
QJsonObject gateToJson(const GateResult& result, const Phrases& notes);
/// One test case for each row.
QByteArray gateToJunit(const GateResult& result, const QString& title);
QString gateToMarkdown(const GateResult& result, const QString& title, const Phrases& notes);

} // namespace kneepoint
