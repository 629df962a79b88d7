#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind postgresKind();

} // namespace kneepoint
