#include "tests/support/experiments.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void aRowIsVerifiedOnItsTargetAndRefutedOnASlowerOne() {
        const auto shop = CountingServer::node("orders.cjs");
        const Workspace work;
        const QString file = "[variables]\npath = '/hash/1000'\n" +
                             experiment(levels("70, 140, 280", "2s"), httpByRate(shop->url("${path}"))) +
                             probeOf(shop->pid()) + "[limits]\np95_ms = 200\n";
        const QString run = QString::number(work.runUndisturbed(file).json["id"].toInt());
        const QJsonValue asked = work.command({"size", run, "--cores", "2", "--demand", "1000", "--json"}).json;
        VERIFY_NEAR(asked["recommendation"]["units"].toDouble(), 0.6 * 280, 3);
        const auto remembered = [&] { return work.command({"size", run, "--json"}).json["recommendation"]; };
        QCOMPARE(remembered(), asked["recommendation"]);

        const Exit verified = work.command({"verify", run, "--cores", "2"});
        QVERIFY2(verified.status == 0, qPrintable(verified.out + verified.errors));
        QCOMPARE(remembered()["basis"], "verified");

        // Searches go through one lane, which serves 100 a second.
        const Exit refuted = work.command({"verify", run, "--cores", "2", "--set", "path=/search", "--json"});
        QVERIFY2(refuted.status == 1, qPrintable(refuted.out + refuted.errors));
        VERIFY_BETWEEN(refuted.json["held"].toDouble(), 80, 100);
        QCOMPARE(remembered()["basis"], "refuted");
        VERIFY_BETWEEN(remembered()["units"].toDouble(), 48, 60);
    }
};

KNEEPOINT_SUITE(VerifyTest);

} // namespace
} // namespace kneepoint::test

#include "verify_test.moc"
