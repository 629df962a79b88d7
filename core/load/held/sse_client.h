#pragma once

#include "core/load/held/held_client.h"

namespace kneepoint {

RequestTemplate sseRequest(const Settings& settings);
ClientFactory sseClients(boost::asio::io_context& io, const Settings& settings);

} // namespace kneepoint
