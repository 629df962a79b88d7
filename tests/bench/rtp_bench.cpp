// RTP packets received per CPU-second, as a ratio to a bare recvmmsg loop that moves the same packets through the same
// relay and does nothing with them. They take turns on core 0, with the relay on core 1.

#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/load/address.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/faulty_relay.h"
#include "tests/support/workspace.h"

#include <QCoreApplication>

namespace kneepoint::test {
namespace {

constexpr int rounds = 5;
constexpr int publishers = 30;
constexpr int subscribers = 30;
constexpr Millis length = 10s;
/// As the worker does at this rate. Both send each millisecond.
constexpr Millis pollInterval = 14ms;
constexpr std::size_t batchSize = 64;

struct Traffic {
    double packetsSent = 0;
    std::size_t packetBytes = 0;
};

Descriptor connectTo(const FaultyRelay& relay) {
    const SocketAddress address = resolveHost("127.0.0.1", relay.address().section(':', 1).toInt()).front();
    Descriptor socket(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    return connect(socket.get(), address.get(), address.length) == 0 ? std::move(socket) : throw Error("No socket.");
}

double bareLoop(const FaultyRelay& relay, const Traffic& traffic) {
    std::vector<std::array<char, 1500>> buffers(batchSize);
    std::array<iovec, batchSize> vectors{};
    std::array<mmsghdr, batchSize> messages{};
    for (std::size_t index = 0; index < batchSize; ++index) {
        vectors[index] = {buffers[index].data(), buffers[index].size()};
        messages[index].msg_hdr = {nullptr, 0, &vectors[index], 1, nullptr, 0, 0};
    }
    const Descriptor publisher = connectTo(relay);
    std::vector<Descriptor> sockets;
    sockets.reserve(subscribers);
    for (int count = 0; count < subscribers; ++count) {
        send(sockets.emplace_back(connectTo(relay)).get(), "12345678JOIN", 12, 0);
    }
    const auto threadCpu = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    const double before = threadCpu();
    const Instant start = Clock::now();
    qint64 sent = 0;
    qint64 received = 0;
    for (Millis elapsed = 1ms; elapsed <= length; ++elapsed) {
        std::this_thread::sleep_until(start + elapsed);
        for (; static_cast<double>(sent) < traffic.packetsSent * toSeconds(elapsed) / toSeconds(length); ++sent) {
            send(publisher.get(), buffers.back().data(), traffic.packetBytes, 0);
        }
        if (elapsed % pollInterval == 0ms) {
            for (const Descriptor& socket : sockets) {
                received += std::max(0, recvmmsg(socket.get(), messages.data(), batchSize, 0, nullptr));
            }
        }
    }
    const double seconds = threadCpu() - before;
    for (const Descriptor& socket : sockets) {
        send(socket.get(), "12345678GONE", 12, 0);
    }
    return received > sent * subscribers * 9 / 10
               ? static_cast<double>(received) / seconds
               : throw Error("The bare loop lost packets, so this round shows nothing.");
}

void measure() {
    pinToCore(1);
    const FaultyRelay relay([](int, qint64) { return 1; });
    pinToCore(0);
    const QString toml = experiment(levels("1", QStringLiteral("%1ms").arg(length.count())),
                                    QStringLiteral("kind = 'rtp'\nrelay = '%1'\npublishers = %2\nsubscribers = %3")
                                        .arg(relay.address())
                                        .arg(publishers)
                                        .arg(subscribers));
    QList<double> ours;
    QList<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        QJsonValue load;
        const double seconds = cpuSecondsOfChildren([&] { load = loadOf(Workspace().run(toml).json); });
        const double expected = load["packets_expected"].toDouble();
        const double payload = load["mbit_per_s"].toDouble() * 1e6 / 8 / load["throughput"].toDouble();
        ours << (expected - load["packets_lost"].toDouble()) / seconds;
        ratios << ours.last() / bareLoop(relay, {expected / subscribers, static_cast<std::size_t>(payload) + 28});
    }
    report(QStringLiteral("rtp: %1 packets per CPU-second\n  %2 x a bare recvmmsg loop")
               .arg(medianAndRange(ours, 0), medianAndRange(ratios)),
           median(ratios) >= 0.8);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::measure);
}
