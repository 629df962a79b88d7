#pragma once

#include "core/experiment/field.h"

namespace kneepoint {

/// The keys of a `[[workload.step]]`, which depend on its `kind`.
Fields stepFields(const QJsonObject& written);

} // namespace kneepoint
