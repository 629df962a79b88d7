#include "core/probes/containers/cgroup_files.h"

#include "core/common/procfs.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace kneepoint::cgroupFiles {

using Amount = Usage::Amount;

Amount numberOf(const QByteArray& text) {
    // Version 1 has no word for "no limit", only a number near the largest.
    constexpr double unlimited = 1e18;
    bool valid = false;
    const double value = text.trimmed().toDouble(&valid);
    return valid && value >= 0 && value < unlimited ? Amount(value) : std::nullopt;
}

Amount sumIn(const QByteArray& text, const QString& pattern) {
    Amount sum;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(QString::fromLatin1(text))) {
        sum = sum.value_or(0) + match.captured(1).toDouble();
    }
    return sum;
}

Amount entryIn(const QByteArray& text, const QString& key) {
    return sumIn(text, '^' + key + R"( (\d+)$)");
}

Amount divided(Amount amount, Amount by) {
    return amount && by > 0 ? Amount(*amount / *by) : std::nullopt;
}

Amount oomKillsUnder(const QString& folder) {
    // Version 2 includes the groups below in its count, and version 1 does not.
    QByteArray counts = procfs::read(folder + "/memory.events");
    for (QDirIterator files(folder, {"memory.oom_control"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        counts += procfs::read(files.next());
    }
    return entryIn(counts, "oom_kill");
}

Amount oomKillsOfContainer(const QString& id, const QByteArray& membership, const QString& mount) {
    // The process may have moved to a group below the container's. Version 2's line, if any, is the last.
    const QRegularExpressionMatch group =
        QRegularExpression(R"(^\d+:(memory|):(.*?)" + QRegularExpression::escape(id) + R"([^/\n]*))",
                           QRegularExpression::MultilineOption)
            .match(QString::fromLatin1(membership));
    return group.hasMatch() ? oomKillsUnder(mount + '/' + group.captured(1) + group.captured(2)) : std::nullopt;
}

Usage countersOf(bool unified, const std::function<QByteArray(const QString&, const QString&)>& read) {
    const QByteArray cpu = read("cpu", "cpu.stat");
    return {.taken = Clock::now(),
            .cpuSeconds = unified ? divided(entryIn(cpu, "usage_usec"), 1e6)
                                  : divided(numberOf(read("cpuacct", "cpuacct.usage")), 1e9),
            .periods = entryIn(cpu, "nr_periods"),
            .throttledPeriods = entryIn(cpu, "nr_throttled"),
            .memoryBytes =
                memoryInUse(numberOf(read("memory", unified ? "memory.current" : "memory.usage_in_bytes")),
                            entryIn(read("memory", "memory.stat"), unified ? "inactive_file" : "total_inactive_file")),
            .oomKills = entryIn(read("memory", unified ? "memory.events" : "memory.oom_control"), "oom_kill"),
            .pids = numberOf(read("pids", "pids.current"))};
}

} // namespace kneepoint::cgroupFiles
