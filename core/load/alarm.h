#pragma once

#include "core/common/time.h"

#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint {

/// A timer that may be set again or destroyed at any moment, even once it is due: the old action then never runs.
class Alarm {
public:
    explicit Alarm(boost::asio::io_context& io);

    void set(Instant when, std::function<void()> action);
    void setIn(Nanos delay, std::function<void()> action) { set(Clock::now() + delay, std::move(action)); }
    void cancel();

private:
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace kneepoint
