#include "app/demo/cpu_budget.h"

#include "core/common/procfs.h"

#include <thread>

namespace kneepoint::demo {
namespace {

// An idle server may save up this much of its budget.
constexpr Millis burst = 20ms;
// Shorter sleeps would spend the budget on waking.
constexpr Millis shortestSleep = 1ms;

} // namespace

void CpuBudget::pay() {
    std::unique_lock lock(m_mutex);
    const Instant now = Clock::now();
    const Nanos used = procfs::cpuTime(0).value_or(m_used);
    m_paidUntil = std::max(m_paidUntil, now - burst) + fromSeconds(toSeconds(used - m_used) / m_cores);
    m_used = used;
    const Instant wake = m_paidUntil;
    lock.unlock();
    if (wake - now >= shortestSleep) {
        std::this_thread::sleep_until(wake);
    }
}

} // namespace kneepoint::demo
