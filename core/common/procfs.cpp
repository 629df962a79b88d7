#include "core/common/procfs.h"

#include "core/common/files.h"

#include <QFile>

#include <ctime>
#include <unistd.h>

namespace kneepoint::procfs {

QByteArray read(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::optional<Nanos> cpuTime(int pid) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        return std::nullopt;
    }
    return std::chrono::seconds(time.tv_sec) + Nanos(time.tv_nsec);
}

Nanos fromTicks(qint64 ticks) {
    return Nanos(1s) / sysconf(_SC_CLK_TCK) * ticks;
}

std::optional<Memory> memory(int pid) {
    const QByteArrayList pages = read(QStringLiteral("/proc/%1/statm").arg(pid)).split(' ');
    if (pages.size() < 3) {
        return std::nullopt;
    }
    const double pageMib = static_cast<double>(sysconf(_SC_PAGESIZE)) / mebibyte;
    return Memory{pages[1].toDouble() * pageMib, pages[2].toDouble() * pageMib};
}

std::optional<double> openFileLimit(int pid) {
    const QByteArray limits = read(QStringLiteral("/proc/%1/limits").arg(pid));
    const qsizetype line = limits.indexOf("Max open files");
    const double limit = limits.mid(line).simplified().split(' ').value(3).toDouble();
    return line >= 0 && limit > 0 ? std::optional(limit) : std::nullopt;
}

std::optional<double> hostMemoryMib(const QByteArray& name) {
    for (const QByteArray& line : read("/proc/meminfo").split('\n')) {
        if (line.startsWith(name + ':')) {
            return line.simplified().split(' ').value(1).toDouble() / 1024;
        }
    }
    return std::nullopt;
}

} // namespace kneepoint::procfs
