#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QJsonArray>
#include <QJsonObject>

#include <sys/socket.h>
#include <thread>

namespace kneepoint::test {
namespace {

/// Serves one connection at a time, and each takes 10 ms longer over a reply than the one before. It sleeps meanwhile,
/// since a server that spins would spoil the stages as a bystander.
class DriftingServer {
public:
    DriftingServer() {
        listen(m_socket.descriptor.get(), SOMAXCONN);
        m_thread = std::jthread([this] { serve(); });
    }
    Q_DISABLE_COPY_MOVE(DriftingServer)
    ~DriftingServer() { shutdown(m_socket.descriptor.get(), SHUT_RDWR); }

    [[nodiscard]] QString url() const { return QStringLiteral("http://127.0.0.1:%1/").arg(m_socket.port); }

private:
    void serve() const {
        constexpr std::string_view reply = "HTTP/1.1 204 No Content\r\n\r\n";
        std::array<char, 4096> request{};
        for (Millis delay = 20ms;; delay += 10ms) {
            const Descriptor connection(accept4(m_socket.descriptor.get(), nullptr, nullptr, SOCK_CLOEXEC));
            if (!connection.isOpen()) {
                return;
            }
            while (recv(connection.get(), request.data(), request.size(), 0) > 0) {
                std::this_thread::sleep_for(delay);
                send(connection.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
            }
        }
    }

    BoundSocket m_socket{SOCK_STREAM};
    std::jthread m_thread;
};

class InterleavedSweepTest : public QObject {
    Q_OBJECT

private slots:
    void aDriftingServerShowsNoClearDifference() {
        const DriftingServer server;
        const Workspace work;
        const Exit sweep = work.run(experiment(levels("1", "500ms") + "repeats = 3", httpByConnections(server.url())) +
                                    "[sweep]\nvariable = 'n'\nvalues = ['A', 'B']\ninterleave = true\n"
                                    "[hooks]\nbefore_run = 'echo +${n}$KNEEPOINT_RUN >>log'\n"
                                    "after_run = 'echo -${n}$KNEEPOINT_RUN >>log'");
        QCOMPARE(sweep.status, 0);
        QCOMPARE(work.read("log").simplified(), "+A1 -A1 +B2 -B2 +B2 -B2 +A1 -A1 +A1 -A1 +B2 -B2");
        VERIFY_CONTAINS(sweep.errors, "Run #2 n=B, pass 3 of 3");
        const QJsonValue compared = work.command({"compare", "n=A", "n=B", "--json"}).json;
        for (const QJsonValue& run : {compared["runs"][0], compared["runs"][1]}) {
            QCOMPARE(run["status"], "finished");
            QCOMPARE(run["stages"].toArray().size(), 3);
            for (int stage = 0; stage < 3; ++stage) {
                QCOMPARE(run["stages"][stage]["repeat"], stage + 1);
            }
        }
        const auto p50Of = [&](int run, int stage) {
            return loadOf(compared["runs"][run], stage)["latency_ms"]["p50"].toDouble();
        };
        QVERIFY2(p50Of(1, 2) > p50Of(0, 0) + 25, "The server did not drift.");
        QCOMPARE(compared["differences"][0]["metric"], "p95_ms");
        QCOMPARE(compared["differences"][0]["reading"], "no_clear_difference");

        VERIFY_CONTAINS(work.command({"check", "experiment.toml"}).out, "`n` at: A, B; B, A; A, B.");
        QCOMPARE(work.command({"check", "experiment.toml", "--json"}).json["sweep"]["order"],
                 QJsonValue(QJsonArray{"A", "B", "B", "A", "A", "B"}));
    }
};

KNEEPOINT_SUITE(InterleavedSweepTest);

} // namespace
} // namespace kneepoint::test

#include "sweep_test.moc"
