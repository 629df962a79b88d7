#include "core/experiment/site.h"
#include "core/launch/clock_estimate.h"
#include "core/launch/ssh.h"
#include "core/probes/kubernetes/container_shell.h"
#include "core/probes/kubernetes/pod_facts.h"
#include "core/run/frame_gate.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace kneepoint::test {
namespace {

WorkerFrame second(int worker, int number) {
    WorkerFrame frame{0, "load", worker, {}};
    std::tie(frame.frame.end, frame.frame.span) = std::tuple(number * 1s + worker * 3ms, 1s);
    return frame;
}

class LaunchTest : public QObject {
    Q_OBJECT

private slots:
    void aSiteIsReadAsPeopleTypeIt() {
        QCOMPARE(Site::parse(" SSH: //me@Load-1:22 ").text(), "ssh:me@Load-1:22");
        QCOMPARE(Site::parse("k8s:Load").text(), "kubernetes:load");
        QVERIFY(Site::parse("Local").isLocal());
        for (const QString text : {"load-1", "ssh:", "ssh:-oProxyCommand=x", "ssh:a b", "kubernetes:--all"}) {
            VERIFY_CONTAINS(errorOf([&] { Site::parse(text); }), "is no place to run");
        }
    }

    void wordsReachTheOtherMachineAsTheyAre() {
        QCOMPARE(sshCommand("me@[::1]:2222", {}, {"~/bin/worker", "it's $HOME"}).last(6).join(' '),
                 "-p 2222 -- me@::1 ~/bin/worker 'it'\\''s $HOME'");
    }

    void theTrueOffsetIsAlwaysWithinTheStatedError() {
        QRandomGenerator random(9);
        for (int trial = 0; trial < 200; ++trial) {
            const double drift = (random.generateDouble() - 0.5) * 2e-4;
            const auto offsetAt = [drift](Instant now) {
                return 5h + fromSeconds(drift * toSeconds(now - Instant(10h)));
            };
            ClockEstimate estimate;
            for (Instant now(10h); now < Instant(10h + 100s); now += 1s) {
                const Instant there = now + random.bounded(40'000) * 1us;
                const Instant back = there + random.bounded(2000) * 1us;
                estimate.add(now, there.time_since_epoch() - offsetAt(there), back);
                QVERIFY(std::chrono::abs(estimate.offset() - offsetAt(back)) <= estimate.errorAt(back) + 5us);
            }
            QVERIFY(estimate.errorAt(Instant(10h + 100s)) < 15ms);
        }
    }

    void aSecondPassesOnlyWithAllItsWorkers() {
        FrameGate gate(2);
        QCOMPARE(gate.add(second(0, 1)).size(), 0);
        QCOMPARE(gate.add(second(1, 1)).size(), 2);
        QCOMPARE(gate.add(second(0, 2)).size(), 0);
        QCOMPARE(gate.add(second(0, 3)).size(), 0);
        QCOMPARE(gate.add(second(1, 2)).size(), 2);
        QCOMPARE(gate.finish(1).size(), 1);
    }

    void quantitiesHaveKubernetesSuffixes() {
        QCOMPARE(quantityOf("250m"), 0.25);
        QCOMPARE(quantityOf("1.5Gi"), 1.5 * 1024 * 1024 * 1024);
        QCOMPARE(quantityOf("129e6"), 129e6);
        QCOMPARE(quantityOf("2k"), 2000);
        QVERIFY(!quantityOf("") && !quantityOf("lots"));
    }

    void aUnifiedCgroupIsReadFromInsideItsContainer() {
        const auto usage =
            usageInListing("/proc/uptime:120.50 9.00\ncpu.stat:usage_usec 2500000\nmemory.current:3145728\n"
                           "memory.stat:inactive_file 1048576\nend\n");
        QCOMPARE(usage.value().cpuSeconds, 2.5);
        QCOMPARE(usage.value().memoryBytes, 2 * 1024 * 1024);
        // A privileged container sees the whole node, which is not its own use.
        QVERIFY(!usageInListing("/proc/uptime:120.50 9.00\ncpu.stat:usage_usec 2500000\nend\n"));
    }
};

KNEEPOINT_SUITE(LaunchTest);

} // namespace
} // namespace kneepoint::test

#include "launch_test.moc"
