#pragma once

#include "core/experiment/field.h"

namespace kneepoint {

constexpr int mostHttpConnections = 250'000;

Fields httpFields();
/// For other kinds, whose key of this name means the same.
Field httpField(const QString& key);
/// `method` for kinds in which a body makes it POST.
Field methodByBodyField();

} // namespace kneepoint
