#include "core/probes/containers/cgroup_files.h"
#include "core/probes/containers/oom_kill_counter.h"
#include "core/probes/kubernetes/container_shell.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QDir>

namespace kneepoint::test {
namespace {

class OomKillTest : public QObject {
    Q_OBJECT
    OomKillCounter m_counter;

    void noticesAt(const QList<int>& millis) {
        for (const int at : millis) {
            m_counter.notice("web", Instant(Millis(at)));
        }
    }

    double killsAt(int millis, Usage::Amount kernelCount, const QString& life = "first") {
        return m_counter.take({{.name = "web", .life = life, .oomKills = kernelCount}}, Instant(Millis(millis)))["web"];
    }

    double killsOnceStoppedAt(int millis) { return m_counter.take({}, Instant(Millis(millis))).value("web"); }

private slots:
    void init() { m_counter = {}; }

    void theKernelsCountOverrulesTheNotices() {
        QCOMPARE(killsAt(0, 7), 0);
        noticesAt({300, 301, 320});
        QCOMPARE(killsAt(1000, 8), 1);
        noticesAt({1500});
        QCOMPARE(killsAt(2000, 11), 3);
        noticesAt({2010});
        QCOMPARE(killsOnceStoppedAt(3000), 0);
    }

    void aNoticeWithoutAKillIsNone() {
        killsAt(0, 0);
        noticesAt({300});
        QCOMPARE(killsAt(1000, 0), 0);
        QCOMPARE(killsAt(2000, 0), 0);
        QCOMPARE(killsOnceStoppedAt(3000), 0);
    }

    void withoutTheKernelsCountABurstOfNoticesIsOneKill() {
        killsAt(0, {});
        noticesAt({990, 995});
        QCOMPARE(killsAt(1000, {}), 1);
        noticesAt({1005});
        QCOMPARE(killsAt(2000, {}), 0);
        noticesAt({2500, 2501});
        QCOMPARE(killsAt(3000, {}), 1);
    }

    void theKillThatEndsAReplicaCountsOnce() {
        killsAt(0, 0);
        noticesAt({999});
        QCOMPARE(killsAt(1000, 0), 0);
        noticesAt({1001});
        QCOMPARE(killsOnceStoppedAt(2000), 1);
        QCOMPARE(killsAt(3000, 0, "second"), 0);
        noticesAt({3500, 3501});
        QCOMPARE(killsAt(4000, 0, "third"), 1);
        QVERIFY(!m_counter.hasCountedInThisLife("web"));
        QCOMPARE(killsAt(5000, 2, "third"), 2);
        QVERIFY(m_counter.hasCountedInThisLife("web"));
    }

    void aContainersGroupIsFoundInEitherVersion() {
        const Workspace mount;
        for (const auto& [file, kills] : {std::pair{"memory/docker/abc/memory.oom_control", "1"},
                                          {"memory/docker/abc/workers/memory.oom_control", "2"},
                                          {"system.slice/docker-abc.scope/memory.events", "5"},
                                          {"system.slice/docker-abc.scope/init.scope/memory.events", "4"}}) {
            QDir().mkpath(QFileInfo(mount.path(file)).path());
            mount.write(file, QByteArray("oom_kill_disable 0\noom 9\noom_kill ") + kills + '\n');
        }
        const auto killsOf = [&](const QByteArray& membership) {
            return cgroupFiles::oomKillsOfContainer("abc", membership, mount.path({}));
        };
        QCOMPARE(killsOf("5:cpu:/docker/abc\n4:memory:/docker/abc\n0::/docker/abc\n"), 3);
        QCOMPARE(killsOf("0::/system.slice/docker-abc.scope/init.scope\n"), 5);
        QVERIFY(!killsOf("0::/system.slice/docker-other.scope\n"));
    }

    void aPodsShellGivesTheKernelsCount() {
        QCOMPARE(usageInListing("/proc/uptime:9 9\ncpu.stat:usage_usec 5\nmemory.current:1\nmemory.events:oom 4\n"
                                "memory.events:oom_kill 2\n")
                     ->oomKills,
                 2);
        QCOMPARE(usageInListing("/proc/uptime:9 9\ncpuacct/cpuacct.usage:5\nmemory/memory.oom_control:oom_kill 3\n")
                     ->oomKills,
                 3);
    }
};

KNEEPOINT_SUITE(OomKillTest);

} // namespace
} // namespace kneepoint::test

#include "oom_kill_test.moc"
