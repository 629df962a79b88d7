#pragma once

#include <chrono>

namespace kneepoint {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Nanos = std::chrono::nanoseconds;
using Millis = std::chrono::milliseconds;
using Seconds = std::chrono::duration<double>;
using namespace std::chrono_literals;

constexpr double toSeconds(Seconds span) {
    return span.count();
}

constexpr double toMillis(std::chrono::duration<double, std::milli> span) {
    return span.count();
}

constexpr Nanos fromSeconds(double seconds) {
    return std::chrono::round<Nanos>(Seconds(seconds));
}

} // namespace kneepoint
