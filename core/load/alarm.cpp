#include "core/load/alarm.h"

#include "core/load/asio.h"

namespace kneepoint {

struct Alarm::State {
    explicit State(asio::io_context& io) : timer(io) {}

    asio::steady_timer timer;
    std::function<void()> action;
    std::uint64_t generation = 0;
};

Alarm::Alarm(asio::io_context& io) : m_state(std::make_shared<State>(io)) {}

void Alarm::set(Instant when, std::function<void()> action) {
    m_state->action = std::move(action);
    callAt(m_state->timer, when, [weak = std::weak_ptr(m_state), generation = ++m_state->generation] {
        if (const auto state = weak.lock(); state && state->generation == generation) {
            std::exchange(state->action, {})();
        }
    });
}

void Alarm::cancel() {
    ++m_state->generation;
}

} // namespace kneepoint
