#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind webhookKind();

} // namespace kneepoint
