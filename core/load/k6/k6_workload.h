#pragma once

#include "core/load/workload.h"

namespace kneepoint {

/// How long k6 may take over its teardown, once its iterations have ended.
constexpr Millis longestK6Teardown = 70s;

std::unique_ptr<Workload> makeK6Workload(boost::asio::io_context& io, const WorkerConfig& config);

} // namespace kneepoint
