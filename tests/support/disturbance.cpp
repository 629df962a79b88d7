#include "tests/support/disturbance.h"

#include <QDir>
#include <QHash>

#include <deque>
#include <fcntl.h>
#include <sched.h>
#include <thread>
#include <unistd.h>

namespace kneepoint::test {
namespace {

// Each is a little below what raises a flag on a lightly loaded host: a quarter of its cores, or a lag of 20 ms.
constexpr double disturbingShareOfHost = 0.2;
constexpr Millis disturbingStall = 15ms;
constexpr Millis napLength = 5ms;
constexpr int mostRetries = 4;

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

/// The clock ticks so far of every program but this one and its descendants. A process that has ended lives on in its
/// parent's count, so the sum misses no short-lived one.
double ticksOfOtherPrograms() {
    // The fields of /proc/PID/stat after the name; see proc(5).
    enum Field { Parent = 1, FirstTime = 11, LastTime = 14 };
    constexpr int kernelThreadParent = 2;
    QHash<int, QByteArrayList> processes;
    for (const QString& pid : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        const QByteArray stat = contentOf("/proc/" + pid + "/stat");
        processes[pid.toInt()] = stat.mid(stat.lastIndexOf(')') + 2).split(' ');
    }
    double ticks = 0;
    for (const auto& [pid, fields] : std::as_const(processes).asKeyValueRange()) {
        int ancestor = pid;
        while (ancestor > kernelThreadParent && ancestor != getpid()) {
            ancestor = processes.value(ancestor).value(Parent).toInt();
        }
        for (int field = FirstTime; field <= LastTime && ancestor < kernelThreadParent; ++field) {
            ticks += fields.value(field).toDouble();
        }
    }
    return ticks;
}

double stolenTicks() {
    constexpr int stealColumn = 8;
    return contentOf("/proc/stat").split('\n').first().simplified().split(' ').value(stealColumn).toDouble();
}

void watchCpuUse(const std::stop_token& stop, Disturbance& worst) {
    constexpr int stepsASecond = 5;
    const auto ticksASecond = static_cast<double>(sysconf(_SC_CLK_TCK));
    std::deque<std::pair<double, double>> lastSecond;
    for (bool last = false; !last;) {
        last = stop.stop_requested();
        const auto [others, stolen] = lastSecond.emplace_back(ticksOfOtherPrograms(), stolenTicks());
        worst.otherCores = std::max(worst.otherCores, (others - lastSecond.front().first) / ticksASecond);
        worst.stolenCores = std::max(worst.stolenCores, (stolen - lastSecond.front().second) / ticksASecond);
        if (lastSecond.size() > stepsASecond) {
            lastSecond.pop_front();
        }
        std::this_thread::sleep_for(last ? 0ms : 1000ms / stepsASecond);
    }
}

/// A hypervisor may pause one core alone, so each has its own watcher.
void watchForStalls(const std::stop_token& stop, std::size_t core, Nanos& longest) {
    cpu_set_t only{};
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
    for (Instant woken = Clock::now(); !stop.stop_requested();) {
        std::this_thread::sleep_for(napLength);
        const Instant before = std::exchange(woken, Clock::now());
        longest = std::max<Nanos>(longest, woken - before - napLength);
    }
}

} // namespace

bool Disturbance::canSpoilAStage() const {
    return std::max(otherCores, stolenCores) >= disturbingShareOfHost * hostCores || longestStall >= disturbingStall;
}

QString Disturbance::describe() const {
    return QString::asprintf(
        "other programs used %.2f of %.0f cores, %.2f were stolen, and the longest stall was %.1f ms", otherCores,
        hostCores, stolenCores, toMillis(longestStall));
}

Disturbance disturbanceDuring(const std::function<void()>& work) {
    const std::size_t cores = std::thread::hardware_concurrency();
    Disturbance worst{.hostCores = static_cast<double>(cores)};
    std::vector<Nanos> stalls(cores);
    {
        std::vector<std::jthread> watchers;
        watchers.emplace_back(watchCpuUse, std::ref(worst));
        for (std::size_t core = 0; core < cores; ++core) {
            watchers.emplace_back(watchForStalls, core, std::ref(stalls[core]));
        }
        work();
    }
    worst.longestStall = std::ranges::max(stalls);
    return worst;
}

Descriptor keepCoresAwake() {
    // This is the kernel's PM QoS interface. A request lasts until its descriptor is closed.
    constexpr std::int32_t longestWakeMicroseconds = 0;
    Descriptor request(open("/dev/cpu_dma_latency", O_WRONLY | O_CLOEXEC));
    std::ignore = write(request.get(), &longestWakeMicroseconds, sizeof longestWakeMicroseconds);
    return request;
}

QString retryIfDisturbed(const std::function<QString()>& attempt,
                         const std::function<Disturbance(const std::function<void()>&)>& measure) {
    for (int retries = 0;; ++retries) {
        QString distrust;
        const Disturbance disturbance = measure([&] { distrust = attempt(); });
        if (distrust.isEmpty()) {
            return {};
        }
        const QString account = distrust + "; by the test's own measure " + disturbance.describe();
        if (!disturbance.canSpoilAStage()) {
            return "A stage was distrusted on a quiet machine: " + account;
        }
        if (retries == mostRetries) {
            return "The machine is too busy for this test: " + account;
        }
        // `packaging/dev test` counts these lines.
        qInfo("Retrying: %s", qPrintable(account));
    }
}

} // namespace kneepoint::test
