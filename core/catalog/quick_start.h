#pragma once

#include "core/experiment/document.h"

namespace kneepoint {

/// A first experiment for an address as a person types it: rising load until it degrades, with a probe for the
/// server if that runs on this machine. Throws InputError.
Document experimentForAddress(const QString& typed);

} // namespace kneepoint
