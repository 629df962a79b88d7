#pragma once

#include "core/load/workload.h"

namespace kneepoint {

std::unique_ptr<Workload> makeJourneyWorkload(boost::asio::io_context& io, const WorkerConfig& config);

} // namespace kneepoint
