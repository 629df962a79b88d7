#include "core/catalog/catalog.h"
#include "core/catalog/templates.h"
#include "core/common/files.h"
#include "core/experiment/hosts.h"
#include "core/experiment/overrides.h"
#include "core/experiment/resolve.h"
#include "core/experiment/toml_writer.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {
namespace {

QString checkout() {
    return readTextFile(dataFile("checkout.toml"), mebibyte);
}

Resolution resolved(const QString& toml, const QStringList& assignments = {}) {
    ExperimentInputs inputs{.document = Document::parse(toml, "checkout.toml"), .environment = {}};
    inputs.environment.insert("API_KEY", "s3cr3t-value");
    for (const QString& assignment : assignments) {
        inputs.overrides << parseOverride(assignment);
    }
    return resolve(inputs, builtInCatalog());
}

QString changed(const QString& from, const QString& to) {
    return checkout().replace(from, to);
}

class ExperimentTest : public QObject {
    Q_OBJECT

private slots:
    void resolvesVariablesAndDefaults() {
        const auto [experiment, problems, warnings] = resolved(checkout());
        QCOMPARE(describe(problems + warnings, {}), "");
        QCOMPARE(experiment.workloads[0].settings.text("url"), "http://127.0.0.1:8080/api/health");
        QCOMPARE(experiment.workloads[0].settings.textMap("headers")["Authorization"], "Bearer s3cr3t-value");
        QVERIFY(experiment.cooldown == 0s && experiment.timing.end() == 12s);
        QCOMPARE(experiment.stages().size(), 6);
        QCOMPARE(experiment.stages()[0].workloadLevels.size(), 2);
        QVERIFY(!experiment.redact("sent s3cr3t-value").contains("s3cr3t"));
    }

    void overridesReachVariablesAndKeys() {
        const Experiment experiment = resolved(checkout(), {"base=http://localhost:9", "stages.levels=2,4",
                                                            "stages.each_workload=true", "workload.orders.level=3"})
                                          .experiment;
        QCOMPARE(experiment.workloads[1].settings.text("url"), "http://localhost:9/api/orders");
        QCOMPARE(experiment.stages().size(), 4);
        QCOMPARE(experiment.stages()[2].workloadLevels, (QMap<QString, int>{{"health", 4}, {"orders", 3}}));
        VERIFY_CONTAINS(describe(resolved(checkout(), {"bsae=1"}).problems, {}), "did you mean `base`?");
    }

    void aFaultGetsItsLineKeyAndRemedy_data() {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QStringList>("parts");
        const auto row = [](const char* from, const char* to, const QStringList& parts) {
            QTest::newRow(to) << changed(from, to) << parts;
        };
        row("duration", "duraton", {"checkout.toml:9:", "unknown key `duraton`; did you mean `duration`?"});
        row("\"10s\"", "10", {":9:", "`duration`", "10s"});
        row("[1, 5, 10]", "[1, 0]", {":7:", "`levels`"});
        row("[1, 5, 10]", "[2000000]", {":7:", "1000000"});
        row("[limits]", "[limit]", {":28:", "did you mean `limits`?"});
        row("\"process\"", "\"proces\"", {":25:", "did you mean `process`?"});
        row("${base}/api/orders", "${bose}/api/orders", {":21:", "did you mean `base`?"});
        row("${base}/api/orders", "ftp://localhost/", {":21:", "http://"});
        row("API_KEY", "UNSET_KEY", {":16:", "UNSET_KEY"});
        row("\"orders\"", "\"health\"", {":19:", "`health`"});
        row("\"http://127.0.0.1:8080\"", "\"${base}\"", {"base", "itself"});
    }

    void aFaultGetsItsLineKeyAndRemedy() {
        QFETCH(QString, toml);
        QFETCH(QStringList, parts);
        for (const QString& part : parts) {
            VERIFY_CONTAINS(describe(resolved(toml).problems, "checkout.toml"), part);
        }
    }

    void aMeetingNeedsTwoPeople() {
        const QString meeting =
            "[[workload]]\nkind = 'webrtc'\nserver = 'janus'\nurl = 'ws://localhost'\neveryone_publishes = true\n";
        VERIFY_CONTAINS(describe(resolved(checkout() + meeting).problems, {}), "takes levels from 2");
    }

    void aSyntaxErrorGetsItsLine() {
        VERIFY_CONTAINS(errorOf([] { resolved(changed("repeats = 2", "repeats 2")); }), "checkout.toml:10:");
    }

    void aMessageNeverQuotesASecret() {
        for (const char* value : {"\"10s\"", "1234", "\"Checkout API\"", "\"${base}/api/orders\""}) {
            const QString message = describe(resolved(changed(value, "\"${env:API_KEY}\"")).problems, {});
            QVERIFY2(!message.isEmpty() && !message.contains("s3cr3t"), qPrintable(message));
        }
    }

    void anEditedDocumentReadsBackTheSame() {
        Document document = Document::parse(checkout());
        document.setValue({section::workload, 0, "body"}, "a \"quoted\" \\ line\n\ttwo '' é \x01");
        document.setValue({section::stages, -1, "search.from"}, 5);
        QCOMPARE(Document::parse(toToml(document, builtInCatalog())).root(), document.root());
    }

    void aWindowsFileIsTheSameExperiment() {
        const Workspace workspace;
        const QString path = workspace.write("a.toml", "\xEF\xBB\xBF" + changed("\n", "\r\n").toUtf8());
        QCOMPARE(Document::load(path).root(), Document::parse(checkout()).root());
    }

    void anOversizedFileIsRefused() {
        const Workspace workspace;
        VERIFY_CONTAINS(errorOf([&] { Document::load(workspace.write("a.toml", QByteArray(2 << 20, '#'))); }), "1 MiB");
    }

    void everyTemplateIsValid() {
        for (const Template& offered : templates()) {
            QCOMPARE(describe(resolve({offered.document()}, builtInCatalog()).problems, offered.file), "");
        }
    }

    void loopbackIsJudgedBySpelling() {
        for (const QString host : {"localhost", "LOCALHOST", "127.0.0.1", "127.8.9.1", "::1", "[::1]"}) {
            QVERIFY2(isLoopback(host), qPrintable(host));
        }
        for (const QString host :
             {"127.0.0.1.example.invalid", "localhost.invalid", "192.0.2.1", "0.0.0.0", "2001:db8::1"}) {
            QVERIFY2(!isLoopback(host), qPrintable(host));
        }
        QCOMPARE(remoteHosts(resolved(checkout(), {"workload.orders.proxy=http://Proxy.invalid:1"}).experiment),
                 QStringList{"proxy.invalid"});
    }
};

KNEEPOINT_SUITE(ExperimentTest);

} // namespace
} // namespace kneepoint::test

#include "experiment_test.moc"
