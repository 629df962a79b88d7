#pragma once

#include "core/experiment/field.h"
#include "core/probes/http_get.h"

namespace kneepoint::prometheus {

/// The keys for credentials and TLS, and the options that they give.
Fields accessFields();
HttpGet::Options accessOptions(const Settings& settings, Millis timeout);

} // namespace kneepoint::prometheus
