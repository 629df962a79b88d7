#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind prometheusKind();

} // namespace kneepoint
