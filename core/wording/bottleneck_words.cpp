#include "core/wording/bottleneck_words.h"

#include "core/common/text.h"
#include "core/metrics/server_series.h"

#include <cmath>

namespace kneepoint {
namespace {

using Sign = Bottleneck::Sign;

QString describe(Bottleneck::Kind kind) {
    const std::array words{Text::tr("CPU"),          Text::tr("its CPU quota"),   Text::tr("one thread"),
                           Text::tr("a pool"),       Text::tr("a rate limit"),    Text::tr("a cap on connections"),
                           Text::tr("memory"),       Text::tr("the disk"),        Text::tr("the network"),
                           Text::tr("the database"), Text::tr("an unknown cause")};
    return words.at(static_cast<std::size_t>(kind));
}

int countOf(double value) {
    return static_cast<int>(std::min(value, 1e9));
}

BottleneckWords describeThreads(const Bottleneck& seen, const Curve& curve) {
    const QString program = seen.part.isEmpty()       ? QString('`' + seen.source + '`')
                            : curve.probes.size() > 1 ? Text::tr("%1 in `%2`").arg(seen.part, seen.source)
                                                      : seen.part;
    return {seen.other > 1 ? Phrase(Text::tr("%n threads of %1 are at %2 %", nullptr, countOf(seen.other)), program,
                                    std::round(seen.value))
                           : Phrase(Text::tr("One thread of %1 is at %2 %"), program, std::round(seen.value)),
            Text::tr("more cores will not help, but more processes will")};
}

BottleneckWords describePool(const Bottleneck& seen) {
    const int size = countOf(seen.value);
    if (size == 0) {
        return {
            Phrase(Text::tr("Requests wait their turn while CPU is at %1 % of a core"), std::round(100 * seen.other)),
            Text::tr("look for a pool, and run a lower level to find its size")};
    }
    const double percent = std::round(100 * seen.other);
    return {seen.part.isEmpty()
                ? Phrase(Text::tr("About %n request(s) served at once while CPU is at %1 % of a core", nullptr, size),
                         percent)
                : Phrase(Text::tr("About %n request(s) of `%1` served at once while CPU is at %2 % of a core", nullptr,
                                  size),
                         seen.part, percent),
            size == 1 ? Phrase(Text::tr("look for a lock, or a single worker"))
                      : Phrase(Text::tr("look for a pool of %1, or a slow dependency behind one"), size)};
}

BottleneckWords describeUnknown(const Bottleneck& seen, const Curve& curve) {
    Phrases facts{Text::tr("The bottleneck is unknown")};
    if (seen.sign == Sign::Refusing) {
        facts << Phrase(Text::tr("it serves %1 a second, or %2 at once, and turns the rest away"), seen.value,
                        seen.other);
        return {join(facts, Text::tr(": ")), Text::tr("look for a cap on either")};
    }
    QStringList ruledOut;
    for (const Bottleneck::Kind kind : seen.ruledOut) {
        ruledOut << describe(kind);
    }
    if (!ruledOut.isEmpty()) {
        facts = {Phrase(Text::tr("The bottleneck is unknown (ruled out: %1)"), ruledOut.join(Text::tr(", ")))};
    }
    if (seen.sign == Sign::Queueing && seen.value > 0) {
        facts << Text::tr("about %n request(s) served at once", nullptr, countOf(seen.value));
    }
    const StageResult stage = curve.at(seen.level).trusted.last().result;
    if (curve.measure(metric::failedPercent)(stage) >= 90 && seen.sign != Sign::NoBaseline &&
        !stage.servers.isEmpty()) {
        return {join(facts, Text::tr(": ")),
                Text::tr("a target that has collapsed shows little, so try a level nearer to the last good one")};
    }
    const bool cpuIsOpen = !seen.ruledOut.contains(Bottleneck::Kind::Cpu);
    const bool seesThreads = std::ranges::any_of(
        stage.servers, [](const ServerFigures& server) { return server.series.contains(series::busiestThread); });
    return {join(facts, Text::tr(": ")),
            seen.sign == Sign::NoBaseline
                ? Text::tr("add a lower level that stays healthy, so that the two can be compared")
            : !seesThreads ? Text::tr("add a `process`, `docker` or `cgroup` probe of the target")
            : cpuIsOpen    ? Text::tr("CPU is near a limit but not at it, so add a higher level")
                           : Text::tr("add a probe of what the target calls, such as `postgres`, or a higher level")};
}

} // namespace

Phrase BottleneckWords::sentence() const {
    return {Text::tr("%1; %2."), evidence, remedy};
}

BottleneckWords describe(const Bottleneck& seen, const Curve& curve) {
    const auto words = [&](const QString& evidence, const QString& remedy) {
        return BottleneckWords{{evidence, seen.value, seen.other, seen.source}, remedy};
    };
    switch (seen.sign) {
    case Sign::OomKills:
        return {{Text::tr("The kernel killed %n process(es) of `%1` for lack of memory", nullptr, countOf(seen.value)),
                 seen.source},
                Text::tr("raise its memory limit, or have it serve fewer at once")};
    case Sign::MemoryStalls:
        return words(Text::tr("Work stalls on memory %1 % of the time, with `%3` held to %2 MiB"),
                     Text::tr("give it more memory"));
    case Sign::HotThreads:
        return describeThreads(seen, curve);
    case Sign::Throttled:
        return words(Text::tr("`%3` uses %1 cores of a CPU quota of %2"),
                     Text::tr("raise the quota, or add instances"));
    case Sign::FullCores:
        return words(Text::tr("The CPU is full, with `%3` using %1 of %2 cores"),
                     Text::tr("add cores, or make the work cheaper"));
    case Sign::LockWaits:
        return words(
            Text::tr("In `%3`, %1 of %2 active sessions wait for a lock"),
            Text::tr("more instances will not help, but shorter transactions or fewer writes to one row will"));
    case Sign::DatabaseIo:
        return words(
            Text::tr("In `%3`, %1 of %2 active sessions wait for the disk"),
            Text::tr("give the database faster storage or more memory, and see its statements in the evidence"));
    case Sign::DiskWaits:
        return words(Text::tr("Threads of `%3` wait for the disk, which stalls work %1 % of the time"),
                     Text::tr("use a faster disk, raise its limit, or read and write less"));
    case Sign::FullLink:
        return words(Text::tr("A network link of `%3` is at %1 % of its speed"),
                     Text::tr("use a faster link, or send less"));
    case Sign::DroppedDatagrams:
        return words(Text::tr("The kernel drops %1 UDP packets a second before they are read"),
                     Text::tr("raise `net.core.rmem_max` and the server's receive buffer"));
    case Sign::Retransmits:
        return words(Text::tr("%1 % of TCP segments are sent again"), Text::tr("look for a full or lossy link"));
    case Sign::SlowTransfer:
        return words(Text::tr("Replies take %1 ms after their first byte, at %2 Mbit/s each"),
                     Text::tr("look for a full link or a cap on bandwidth, or send less"));
    case Sign::SlowConnect:
        return words(Text::tr("Even a TCP handshake takes %1 ms, up from %2"), Text::tr("look for a full link"));
    case Sign::RefusingRate:
        return words(Text::tr("It serves %1 requests a second and answers the rest with status %2"),
                     Text::tr("raise the rate limit, or exempt the test from it"));
    case Sign::DelayingRate:
        return words(Text::tr("It lets %1 requests a second through, though each takes only %2 ms and CPU is to spare"),
                     Text::tr("look for a rate limit that delays requests"));
    case Sign::RefusingCount:
        return words(Text::tr("It serves %1 at once and turns the rest away"),
                     Text::tr("raise its cap on connections"));
    case Sign::Starved:
        return words(Text::tr("Only about %1 of %2 connections are served"),
                     Text::tr("look for a cap on connections, a thread for each, or slow accepting"));
    case Sign::FullFiles:
        return words(Text::tr("`%3` has %1 files open, of a limit of %2"), Text::tr("raise that limit"));
    case Sign::FullDatabase:
        return words(Text::tr("`%3` has %1 connections, of a limit of %2"),
                     Text::tr("pool them, or raise `max_connections`"));
    case Sign::ListenOverflows:
        return words(Text::tr("The listen queue overflows %1 times a second"),
                     Text::tr("raise the server's backlog and `net.core.somaxconn`"));
    case Sign::Pool:
        return describePool(seen);
    default:
        return describeUnknown(seen, curve);
    }
}

QString describeSeries(const QString& name) {
    const QMap<QString, QString> headings{{series::busiestThread, Text::tr("Busiest thread (%)")},
                                          {series::throttled, Text::tr("Throttled periods (%)")},
                                          {series::runQueueWait, Text::tr("Threads that wait for a core")},
                                          {series::threadsInDiskWait, Text::tr("Threads that wait for a disk")},
                                          {series::cpuPressure, Text::tr("Stalled on CPU (%)")},
                                          {series::memoryPressure, Text::tr("Stalled on memory (%)")},
                                          {series::ioPressure, Text::tr("Stalled on a disk (%)")},
                                          {series::diskBusy, Text::tr("Busiest disk (%)")},
                                          {series::diskRate, Text::tr("Disks (MiB/s)")},
                                          {series::linkBusy, Text::tr("Network link (%)")},
                                          {series::networkIn, Text::tr("Received (Mbit/s)")},
                                          {series::networkOut, Text::tr("Sent (Mbit/s)")},
                                          {series::listenOverflows, Text::tr("Listen-queue overflows (per s)")},
                                          {series::retransmits, Text::tr("TCP retransmits (%)")},
                                          {series::udpReceiveErrors, Text::tr("UDP receive errors (per s)")},
                                          {series::lockWaits, Text::tr("Sessions that wait for a lock")},
                                          {series::ioWaits, Text::tr("Sessions that wait for the disk")}};
    return headings.value(name, name);
}

Phrase nameOf(const Bottleneck& bottleneck) {
    if (bottleneck.sign == Sign::Pool) {
        return bottleneck.value > 0 ? Phrase(Text::tr("a pool of %1"), bottleneck.value) : Phrase(Text::tr("a pool"));
    }
    return bottleneck.sign == Sign::HotThreads && bottleneck.other > 1
               ? Text::tr("its %n threads", nullptr, countOf(bottleneck.other))
               : describe(bottleneck.kind());
}

} // namespace kneepoint
