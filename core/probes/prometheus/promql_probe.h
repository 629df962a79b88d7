#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

/// Asks a Prometheus server for PromQL expressions.
ProbeKind promqlKind();

} // namespace kneepoint
