#include "core/common/files.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QTimer>

namespace kneepoint::test {
namespace {

QString integrityOf(const QString& store) {
    return Database(store).scalar("PRAGMA integrity_check").toString();
}

/// Runs a script in the workspace with mounts of its own. `kneepoint` is on its PATH.
Exit withOwnMounts(const Workspace& work, const QString& script) {
    ChildProcess process;
    process.setWorkingDirectory(work.path({}));
    process.start("unshare",
                  {"--map-root-user", "--mount", "sh", "-c", "PATH='" + programPath({}) + "':$PATH; " + script});
    return finish(process);
}

class StoreFaultTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

    [[nodiscard]] QString stages(const QString& list, const QString& duration = "500ms") const {
        return experiment(levels(list, duration), httpByRate(m_nginx.url("/ok")));
    }

    /// The hooks keep their own list of the stages that finished.
    static void verifyAfterAKill(const Workspace& work, int& stagesKept) {
        QTRY_VERIFY(std::ranges::none_of(work.read("workers").split('\n', Qt::SkipEmptyParts), isAlive));
        Store store(work.store());
        QCOMPARE(integrityOf(work.store()), "ok");
        for (const QString& line : work.read("finished").split('\n', Qt::SkipEmptyParts)) {
            const RunRecord run = store.run(line.section(' ', 0, 0).toInt());
            const int level = line.section(' ', 1).toInt();
            const StageResult stage = run.stages.value(level / 100 - 1);
            QVERIFY(run.status == RunStatus::Interrupted || run.status == RunStatus::Finished);
            QVERIFY(stage.complete);
            QCOMPARE(stage.workloads["load"].figures[metric::requests], level / 2);
            ++stagesKept;
        }
    }

private slots:
    void aHundredKillsLoseNoFinishedStageAndLeaveNoWorker() {
        constexpr int atOnce = 5;
        QRandomGenerator random(100);
        int stagesKept = 0;
        for (int round = 0; round < 100 / atOnce && !QTest::currentTestFailed(); ++round) {
            std::array<Workspace, atOnce> workspaces;
            std::vector<std::unique_ptr<ChildProcess>> runs;
            for (Workspace& work : workspaces) {
                wrapWorker(work, "echo $$ >>workers");
                const QProcess* run =
                    runs.emplace_back(work.startRun(stages("100, 200, 300") +
                                                    "workers = 2\n[hooks]\nafter_stage = "
                                                    "'echo $KNEEPOINT_RUN $KNEEPOINT_LEVEL >>finished'"))
                        .get();
                // A fifth of them fall while the store is being made.
                QTimer::singleShot(random.bounded(runs.size() == 1 ? 150 : 1900), Qt::PreciseTimer, run,
                                   &QProcess::kill);
            }
            waitUntil([&] { return std::ranges::all_of(runs, [](const auto& run) { return run->processId() == 0; }); });
            for (const Workspace& work : workspaces) {
                verifyAfterAKill(work, stagesKept);
            }
        }
        qInfo("%d finished stages were found again", stagesKept);
        QVERIFY(stagesKept > 0);
    }

    void aFullDiskEndsTheLoadAndKeepsWhatFitted() {
        const Workspace work;
        work.write("experiment.toml",
                   "name = 'test'\n" + stages("100, 200, 300, 400", "2s").toUtf8() +
                       "[hooks]\nbefore_stage = 'test $KNEEPOINT_LEVEL = 100 || cat /dev/zero >disk/filler || true'");
        m_nginx.takeLog();
        const Exit run =
            withOwnMounts(work, "mkdir disk && mount -t tmpfs -o size=4m none disk && "
                                "kneepoint run experiment.toml --db disk/runs.db; status=$?; "
                                "kneepoint list --db disk/runs.db >listed; cp disk/runs.db* .; exit $status");
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "disk is full");
        VERIFY_CONTAINS(work.read("listed"), "test");
        QVERIFY(m_nginx.takeLog().size() < qsizetype{2} * (100 + 200));
        QCOMPARE(integrityOf(work.store()), "ok");
        QCOMPARE(loadOf(work.command({"show", "1", "--json"}).json)["requests"], 200);
    }

    void aReadOnlyStoreIsReadAndNoLoadIsSent() {
        const Workspace work;
        work.run(stages("10"));
        m_nginx.takeLog();
        const QString readOnly = "mount --bind -o ro . . && cd \"$PWD\" && kneepoint --db runs.db ";
        QCOMPARE(loadOf(withOwnMounts(work, readOnly + "show 1 --json").json)["requests"], 5);
        const Exit refused = withOwnMounts(work, readOnly + "run experiment.toml");
        QCOMPARE(refused.status, 3);
        VERIFY_CONTAINS(refused.errors, "readonly");
        QCOMPARE(m_nginx.takeLog().size(), 0);
    }

    void anyNameIsAFile() {
        const Workspace work;
        for (const QString name : {":memory:", "file:a?mode=memory#%41"}) {
            work.command({"import", dataFile("api-stages.csv"), "--db", name});
            QCOMPARE(Store(work.path("./" + name)).runs().size(), 1);
        }
    }

    void aLockThatPassesCostsNothing() {
        const Workspace work;
        const auto running = work.startRun(stages("100", "8s") + probeOf(m_nginx.pid()));
        awaitProgress(*running, "Stage 1");
        Database(work.store()).write([] { QTest::qWait(6500); });
        const Exit run = finish(*running);
        QCOMPARE(run.status, 0);
        QCOMPARE(loadOf(run.json)["requests"], 800);
    }

    void aLockThatStaysEndsTheLoad() {
        const Workspace work;
        const auto running = work.startRun(stages("100", "10m"));
        awaitProgress(*running, "Stage 1");
        Exit run;
        Database(work.store()).write([&] { run = finish(*running); });
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "locked");
        QCOMPARE(work.command({"list", "--json"}).json[0]["status"], "interrupted");
    }

    void aDamagedOrNewerStoreIsLeftAsItIs() {
        const Workspace work;
        work.run(stages("10"));
        constexpr qsizetype page = 4096;
        const QByteArray whole = readFile(work.store(), mebibyte);
        const QByteArray rubbish(page, '\x5a');
        m_nginx.takeLog();
        for (const auto& [content, message] :
             {std::pair{whole.first(3 * page), "is damaged"},
              {QByteArray(whole).replace(page, page, rubbish), "is damaged"},
              {QByteArray(whole).replace(100, page - 100, rubbish.sliced(100)), "is damaged"},
              {QByteArray(whole).replace(0, 16, rubbish.first(16)), "is not a Kneepoint store"},
              {QByteArray(whole).replace(63, 1, "\x63"), "newer Kneepoint"}}) {
            work.write("runs.db", content);
            for (const QStringList& command : {QStringList{"list"}, {"run", "experiment.toml"}}) {
                const Exit refused = work.command(command);
                QVERIFY(refused.status == 2 || refused.status == 3);
                VERIFY_CONTAINS(refused.errors, message);
                QVERIFY(readFile(work.store(), mebibyte) == content);
            }
        }
        QCOMPARE(m_nginx.takeLog().size(), 0);
    }

    void twoRunsAtOnceShareANewStore() {
        const Workspace work;
        const QString file = work.write("both.toml", "name = 'test'\n" + stages("1", "2s").toUtf8());
        m_nginx.takeLog();
        const auto slow = work.start({"run", file, "--label", "slow", "--set", "stages.levels=10,20"});
        const auto fast = work.start({"run", file, "--label", "fast", "--set", "stages.levels=100,200"});
        QCOMPARE(finish(*slow).status, 0);
        QCOMPARE(finish(*fast).status, 0);
        QCOMPARE(loadOf(work.command({"show", "slow", "--json"}).json, 1)["requests"], 40);
        QCOMPARE(loadOf(work.command({"show", "fast", "--json"}).json, 1)["requests"], 400);
        QCOMPARE(m_nginx.takeLog().size(), 660);
        QCOMPARE(integrityOf(work.store()), "ok");
    }
};

KNEEPOINT_SUITE(StoreFaultTest);

} // namespace
} // namespace kneepoint::test

#include "store_fault_test.moc"
