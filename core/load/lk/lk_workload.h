#pragma once

#include "core/load/workload.h"

namespace kneepoint {

/// lk disconnects its testers one by one before it prints its tables.
constexpr Millis longestLkDrain = 60s;

int lkTracksEach(const Settings& settings);

std::unique_ptr<Workload> makeLkWorkload(boost::asio::io_context& io, const WorkerConfig& config);

} // namespace kneepoint
