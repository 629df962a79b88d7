#include "core/analysis/findings.h"
#include "core/common/files.h"
#include "core/store/database.h"
#include "core/store/migrations.h"
#include "core/store/store.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {
namespace {

/// Restores a store from its SQL dump.
void restore(const QString& dump, const QString& path) {
    Database database(path);
    for (const QString& statement : readTextFile(dataFile(dump), mebibyte).split(";\n", Qt::SkipEmptyParts)) {
        database.run(statement);
    }
}

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void aVersionOneStoreOpensWhole() {
        const Workspace workspace;
        restore("store-v1.sql", workspace.store());
        Store store(workspace.store());
        const RunRecord run = store.run(store.find("kept"));
        QCOMPARE(run.status, RunStatus::Finished);
        QCOMPARE(run.stages.size(), 2);
        QCOMPARE(run.stages[1].workloads["work"].figures[metric::requests], 20);
        QCOMPARE(run.stages[1].workloads["room"].figures[metric::tracksReceived], 8);
        QCOMPARE(run.overrides[0].value, "10,20");
        QCOMPARE(run.outline.toJson()["limits"].toObject()["p95_ms"], 500);
        QCOMPARE(analyse(run).curves[0].knee.lastGood, 20);
        QCOMPARE(store.timeline(run.id).stages().size(), 2);
        QVERIFY(store.timeline(run.id).series("work", metric::p95).size() >= 2);
        QVERIFY(store.timeline(run.id).series("demo", metric::cpuMean).size() >= 2);
    }

    void aMigrationIsAllOrNothing() {
        const Workspace workspace;
        restore("store-v1.sql", workspace.store());
        Database database(workspace.store());
        const QString step = "ALTER TABLE runs ADD COLUMN note TEXT";
        QVERIFY(errorOf([&] { migrate(database, storeMigrations() + Migrations{{step, "NOT SQL"}}); }) != "no error");
        QCOMPARE(Store(workspace.store()).runs().size(), 1);
        migrate(database, storeMigrations() + Migrations{{step}});
        QCOMPARE(database.scalar("SELECT count(*) FROM runs WHERE note IS NULL").toInt(), 1);
        VERIFY_CONTAINS(errorOf([&] { Store{workspace.store()}; }), "newer Kneepoint");
    }

    void anotherFileIsLeftAsItIs() {
        const Workspace workspace;
        Database(workspace.path("other.db")).run("CREATE TABLE customers (name TEXT)");
        workspace.write("notes.txt", QByteArray("not a database\n").repeated(100));
        for (const QString name : {"other.db", "notes.txt"}) {
            const QByteArray before = readFile(workspace.path(name), mebibyte);
            VERIFY_CONTAINS(errorOf([&] { Store{workspace.path(name)}; }), name);
            QCOMPARE(readFile(workspace.path(name), mebibyte), before);
        }
    }

    void aRunIsRunningOnlyWhileItIsLocked() {
        const Workspace workspace;
        Store writer(workspace.store());
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.status = RunStatus::Running;
        std::optional<RunLock> lock = writer.addRun(run);
        QCOMPARE(Store(workspace.store()).run(run.id).status, RunStatus::Running);
        lock.reset();
        QCOMPARE(Store(workspace.store()).run(run.id).status, RunStatus::Interrupted);
    }

    void aLabelIsOnlyText() {
        const Workspace workspace;
        Store store(workspace.store());
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.label = "'; DROP TABLE runs; --";
        store.addRun(run);
        store.addRun(run);
        QCOMPARE(store.find(run.label), 2);
        VERIFY_CONTAINS(errorOf([&] { store.find("%"); }), "`%`");
    }
};

KNEEPOINT_SUITE(StoreTest);

} // namespace
} // namespace kneepoint::test

#include "store_test.moc"
