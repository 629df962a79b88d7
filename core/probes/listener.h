#pragma once

#include <optional>

namespace kneepoint {

/// The process of this machine that listens on a TCP port, or of several that share it their ancestor. Empty if there
/// is none, or if it is another user's.
std::optional<int> processListeningOn(int port);

} // namespace kneepoint
