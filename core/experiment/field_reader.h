#pragma once

#include "core/experiment/field.h"

namespace kneepoint {

class Variables;

/// Turns what was written for a field into its typed value. Text may stand for any type, so that variables and
/// `--set` work everywhere. Throws InputError with a remedy, quoting only what was written.
QJsonValue readField(const Field& field, const QJsonValue& written, Variables& variables, const QString& directory);

/// The field's example as a line of TOML.
QString exampleLine(const Field& field);

} // namespace kneepoint
