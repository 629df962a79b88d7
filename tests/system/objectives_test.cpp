#include "core/common/files.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

std::unique_ptr<CountingServer> startShop() {
    return CountingServer::node("orders.cjs");
}

class ObjectivesTest : public QObject {
    Q_OBJECT

private slots:
    void theOrdersStudyFindsTheKneeOfTheFastStep() {
        const auto shop = startShop();
        const Workspace work;
        const QString toml = readTextFile(dataFile("orders.toml"), mebibyte)
                                 .section('\n', 1)
                                 .replace("http://127.0.0.1:8080", shop->url());
        const QJsonValue run = work.runUndisturbed(toml).json;
        VERIFY_CONTAINS(run["conclusion"].toString(), "Holds 100 journeys/s. Degrades at 200 journeys/s: `search` p99");
        VERIFY_CONTAINS(run["conclusion"].toString(), "Only search slowed");
        // 280 searches in 2 s queue for a lane that takes 2.8 s over them.
        const QJsonValue thresholds = run["stages"][2]["thresholds"];
        VERIFY_NEAR(thresholds[0]["value"].toDouble(), 800, 60);
        VERIFY_NEAR(thresholds[1]["value"].toDouble(), 420, 20);
        QCOMPARE(thresholds[1]["passed"], true);

        const QString id = QString::number(run["id"].toInt());
        VERIFY_CONTAINS(work.command({"show", id}).out, "Missed from level");
        QCOMPARE(work.command({"export", id, "--output", "run.json"}).status, 0);
        QCOMPARE(work.command({"import", "run.json", "--json"}).json["knee"], run["knee"]);
        QCOMPARE(
            work.command({"gate", id, "--baseline", "run.json", "--per-step", "--json"}).json["rows"].toArray().size(),
            12);
    }

    void aMixOfRefusalsKeepsEachStatusThroughACsvFile() {
        const auto shop = startShop();
        const Workspace work;
        const QJsonValue run = work.run(experiment(levels("100"), httpByRate(shop->url("/busy")))).json;
        QCOMPARE(shop->stats()["busy"], 100);
        const QJsonObject expected{{"200", 50}, {"429", 25}, {"503", 25}};
        QCOMPARE(loadOf(run)["statuses"], expected);
        QVERIFY(loadOf(run)["first_byte_ms"]["p50"].isDouble() && loadOf(run)["tls_ms"]["p50"].isNull());
        work.command({"export", "1", "--output", "stages.csv"});
        QCOMPARE(loadOf(work.command({"import", "stages.csv", "--json"}).json)["statuses"], expected);
    }

    void aStepsThresholdAbortsTheRun() {
        const auto shop = startShop();
        const Workspace work;
        const Exit exit = work.command({"run", dataFile("orders.toml"), "--json", "--set", "base=" + shop->url(),
                                        "--set", "stages.levels=300,400", "--set", "stages.duration=30s", "--set",
                                        "threshold.search.p99_ms.abort=true"});
        QCOMPARE(exit.json["status"], "stopped");
        VERIFY_CONTAINS(exit.json["message"].toString(), "`search` p99");
        QVERIFY(shop->stats()["search"].toInt() < 5 * 210);
    }

    void aTrialFindsAMisspeltSeries() {
        const Workspace work;
        const Nginx nginx;
        const auto tried = [&](const QString& series) {
            const QString toml = "name = 'x'\n" + experiment(levels("1"), httpByRate(nginx.url("/ok"))) +
                                 probeOf(nginx.pid()) +
                                 "[[threshold]]\nprobe = 'server'\nmax = -1\nabort = true\nmetric = '" + series + '\'';
            return work.command({"try", work.write("try.toml", toml.toUtf8())});
        };
        QCOMPARE(tried("open_files_limit").status, 0);
        const Exit misspelt = tried("open_file_limit");
        QCOMPARE(misspelt.status, 3);
        VERIFY_CONTAINS(misspelt.out, "gave no `open_file_limit`; did you mean `open_files_limit`?");
        VERIFY_CONTAINS(tried("xyzzy").out, "gave no `xyzzy` in this trial");
    }
};

KNEEPOINT_SUITE(ObjectivesTest);

} // namespace
} // namespace kneepoint::test

#include "objectives_test.moc"
