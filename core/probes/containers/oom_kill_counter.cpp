#include "core/probes/containers/oom_kill_counter.h"

namespace kneepoint {
namespace {

/// Version 1 of cgroups gives notice each time that an allocation fails, until the victim's memory is free.
constexpr Millis longestKill = 1s;

} // namespace

double OomKillCounter::Replica::takeNoticed() {
    double kills = 0;
    for (const Instant at : std::exchange(notices, {})) {
        if (!lastKill || at - *lastKill > longestKill) {
            lastKill = at;
            ++kills;
        }
    }
    return kills;
}

double OomKillCounter::Replica::takeKills(const Usage& usage, Instant now) {
    const bool restarted = std::exchange(life, usage.life).value_or(usage.life) != usage.life;
    if (restarted) {
        kernelCount = 0;
    }
    const bool kernelKnows = kernelCount && usage.oomKills;
    const double counted = kernelKnows ? std::max(0.0, *usage.oomKills - *kernelCount) : 0;
    // The kill that ended the previous life is in no counter that can still be read.
    const double kills = kernelKnows && !restarted ? counted : std::max(counted, takeNoticed());
    // A notice comes just before its kill, which may yet be the end of the replica and of its counter.
    notices.removeIf([&](Instant at) { return now - at > longestKill; });
    kernelCount = usage.oomKills ? usage.oomKills : kernelCount;
    lastKill = counted > 0 ? now : lastKill;
    killedInThisLife = counted > 0 || (killedInThisLife && !restarted);
    return kills;
}

QMap<QString, double> OomKillCounter::take(const QList<Usage>& running, Instant now) {
    QMap<QString, double> kills;
    for (const Usage& usage : running) {
        kills[usage.name] = m_replicas[usage.name].takeKills(usage, now);
    }
    for (auto [name, replica] : m_replicas.asKeyValueRange()) {
        if (const double noticed = kills.contains(name) ? 0 : replica.takeNoticed(); noticed > 0) {
            kills[name] = noticed;
        }
    }
    return kills;
}

} // namespace kneepoint
