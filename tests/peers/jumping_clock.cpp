// For LD_PRELOAD: the wall clock is a day ahead in one second and a day behind in the next. No other clock moves.

#include <ctime>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    constexpr time_t day = 86'400;
    const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    if (clock == CLOCK_REALTIME) {
        time->tv_sec += time->tv_sec % 2 == 0 ? day : -day;
    }
    return result;
}
