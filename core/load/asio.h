#pragma once

// The parts of Asio that all load code uses. Only source files include this.

#include "core/common/time.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

namespace kneepoint {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

/// Replaces whatever the timer was waiting for.
template <typename Action>
void callAt(asio::steady_timer& timer, Instant when, Action action) {
    timer.expires_at(when);
    timer.async_wait([action = std::move(action)](const ErrorCode& cancelled) {
        if (!cancelled) {
            action();
        }
    });
}

} // namespace kneepoint
