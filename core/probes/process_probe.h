#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind processKind();

} // namespace kneepoint
