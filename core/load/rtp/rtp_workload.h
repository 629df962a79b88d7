#pragma once

#include "core/load/workload.h"

#include <QUrl>

namespace kneepoint {

/// The `relay` setting, with or without its scheme.
QUrl relayAddress(const Settings& settings);

std::unique_ptr<Workload> makeRtpWorkload(boost::asio::io_context& io, const WorkerConfig& config);

} // namespace kneepoint
