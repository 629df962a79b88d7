#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind kubernetesKind();

} // namespace kneepoint
