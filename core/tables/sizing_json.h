#pragma once

#include "core/sizing/sizing.h"

namespace kneepoint {

QJsonObject sizingToJson(const Sizing& sizing);

} // namespace kneepoint
