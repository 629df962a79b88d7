#pragma once

#include <QString>

namespace kneepoint {

class Document;

/// Puts the comments of `before` into `toml`, which is what `toToml` wrote of it after an edit. Each stays with its key
/// or table, wherever that has moved. Only those of a removed entry, such as a workload or a step, are dropped.
QString withCommentsOf(const Document& before, const QString& toml);

} // namespace kneepoint
