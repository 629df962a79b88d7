#include "core/probes/containers/cgroup_files.h"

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
            .pids = numberOf(read("pids", "pids.current"))};
}

} // namespace kneepoint::cgroupFiles
