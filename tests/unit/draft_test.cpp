#include "core/catalog/catalog.h"
#include "core/draft/draft.h"
#include "core/experiment/resolve.h"
#include "core/experiment/toml_writer.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

namespace kneepoint::test {
namespace {

QString recording(const QString& name) {
    return readRecordingFile(dataFile("recordings/" + name));
}

Resolution resolvedDraft(const Draft& draft) {
    ExperimentInputs inputs{Document::parse(toToml(draft.experiment(), builtInCatalog()))};
    for (const auto& [name, value] : draft.environment.asKeyValueRange()) {
        inputs.environment.insert(name, value);
    }
    return resolve(inputs, builtInCatalog());
}

class DraftTest : public QObject {
    Q_OBJECT

private slots:
    void aBrowsersCommand_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("bash") << "bash.txt";
        QTest::newRow("cmd") << "cmd.txt";
    }

    void aBrowsersCommand() {
        QFETCH(QString, file);
        const Draft draft = draftWorkload(recording(file));
        const QString toml = toToml(draft.experiment(), builtInCatalog());
        for (const QString secret : {"t0k", "s3cret", "c00kie", "hunter2"}) {
            QVERIFY2(!toml.contains(secret), qPrintable(toml));
        }
        const Resolution resolution = resolvedDraft(draft);
        QCOMPARE(describe(resolution.problems + resolution.warnings, {}), "");
        const Settings sent = resolution.experiment.workloads.first().settings;
        QCOMPARE(sent.text("url"), "https://shop.example/api/orders?page=2&access_token=t0k%2Fen");
        QCOMPARE(sent.text("method"), "POST");
        QCOMPARE(sent.text("body"), "{\"note\":\"it's 5% & é!\",\"password\":\"hunter2\"}");
        QCOMPARE(sent.textMap("headers"), (QMap<QString, QString>{{"accept", "application/json"},
                                                                  {"authorization", "Bearer s3cret"},
                                                                  {"content-type", "application/json"},
                                                                  {"Cookie", "sid=c00kie; theme=dark"}}));
    }

    void aTypedCommand() {
        const QJsonObject workload = draftWorkload("$ curl -sSLk -XDELETE -u ann:pw -H \"X-Api-Key: $KEY\" -G "
                                                   "--data-urlencode 'q=a b' localhost:8080/x | jq .")
                                         .workload;
        QCOMPARE(workload["url"], "http://localhost:8080/x?q=a%20b");
        QCOMPARE(workload["method"], "DELETE");
        QCOMPARE(workload["verify_tls"], false);
        QCOMPARE(workload["headers"], QJsonValue(QJsonObject{{"Authorization", "Basic ${env:LOAD_BASIC_TOKEN}"},
                                                             {"X-Api-Key", "${env:KEY}"}}));
        QCOMPARE(draftWorkload("curl -N localhost/events -H 'Accept: text/event-stream'").workload["kind"], "sse");
        QCOMPARE(draftWorkload("curl localhost/a ;\ncurl localhost/b").workload["step"].toArray().size(), 2);
    }

    void aSecretIsFoundWhereverItIsNamed() {
        for (const QString rest :
             {" -d 'user=bob&password=my planted pass'",
              " --json '{\"tokens\":[\"planted\"],\"password\":{\"value\":\"planted\"}}'", " --json '{\"pin\":482913}'",
              " --json '{\"ids\":[\"eyJhbGciOi.eyJzdWIi.planted\"]}'",
              " --data-urlencode 'data={\"password\":\"planted\"}'",
              " -d '<a><wsse:Password Type=\"Text\">planted</wsse:Password></a>'", "';jsessionid=planted'"}) {
            const Draft draft = draftWorkload("curl http://127.0.0.1/x" + rest);
            const QString toml = toToml(draft.experiment(), builtInCatalog());
            QVERIFY2(!toml.contains("planted") && !toml.contains("482913") && resolvedDraft(draft).problems.isEmpty(),
                     qPrintable(toml));
        }
    }

    void whatCannotBeCarriedOverIsRefused() {
        for (const auto& [text, cause] : {std::pair{"curl 'localhost", "cut off"},
                                          {"curl localhost -F a=@b", "`form`"},
                                          {"curl localhost -d @body", "in a file"},
                                          {"curl localhost\n -H 'a: b'", "outside the curl command"},
                                          {"curl localhost?a=1&b=2", "outside the curl command"},
                                          {"wget localhost", "neither"},
                                          {"{\"log\": {\"entr", "not a whole HAR"},
                                          {"{}", "no `log.entries`"}}) {
            VERIFY_CONTAINS(errorOf([text = text] { draftWorkload(text); }), cause);
        }
    }

    void aHarFileBecomesAJourneyThatFetchesItsOwnTokens() {
        const Draft draft = draftWorkload(recording("shop.har"));
        const QJsonValue steps = draft.workload["step"];
        QCOMPARE(describe(resolvedDraft(draft).problems, {}), "");
        QCOMPARE(steps.toArray().size(), 4);
        QCOMPARE(draft.workload["headers"], QJsonValue(QJsonObject{{"user-agent", "Browser/1"}}));
        QVERIFY(steps[0]["headers"].isUndefined());
        QCOMPARE(steps[0]["extract"]["authenticity_token"], "html: input[name=\"authenticity_token\"]@value");
        QCOMPARE(steps[0]["think_time"], "2s");
        QCOMPARE(steps[1]["form"], QJsonValue(QJsonObject{{"authenticity_token", "{{authenticity_token}}"},
                                                          {"email", "a@shop.example"},
                                                          {"password", "${env:LOAD_PASSWORD}"}}));
        QCOMPARE(steps[1]["expect_status"][0], 302);
        QCOMPARE(steps[2]["extract"]["bearer_token"], "json: data.tokens[0]");
        QCOMPARE(steps[3]["headers"]["authorization"], "Bearer {{bearer_token}}");
        QCOMPARE(steps[3]["name"], "4 PUT /carts/*");
        QCOMPARE(steps[3]["body"], "{\"note\":\"{{{{x}} $${y}\"}");
        QCOMPARE(draft.environment,
                 (QMap<QString, QString>{{"LOAD_CONSENT", "yes-to-all"}, {"LOAD_PASSWORD", "hunter2 x"}}));
        VERIFY_CONTAINS(draft.notes.join(' '), "stats.other.example");
    }

    void aRequestThatFailedInTheBrowserIsLeftOutWithANote() {
        const auto entry = [](const QString& path, int status) {
            return QJsonObject{{"request", QJsonObject{{"method", "GET"}, {"url", "http://shop.example" + path}}},
                               {"response", QJsonObject{{"status", status}}}};
        };
        const QJsonObject har{{"log", QJsonObject{{"entries", QJsonArray{entry("/cart", 200), entry("/gone", 404)}}}}};
        const Draft draft = draftWorkload(QString::fromUtf8(QJsonDocument(har).toJson()));
        const QString toml = toToml(draft.experiment(), builtInCatalog());
        QVERIFY(toml.contains("/cart") && !toml.contains("/gone"));
        VERIFY_CONTAINS(draft.notes.join(' '), "failed or never reached a server");
    }

    void damagedRecordingsGiveADraftOrAMessage() {
        std::mt19937 random(11);
        int drafts = 0;
        for (const QString name : {"bash.txt", "cmd.txt", "shop.har"}) {
            const QString whole = recording(name);
            for (int round = 0; round < 300; ++round) {
                const QString damaged = QString(whole).remove(static_cast<qsizetype>(random()) % whole.size(),
                                                              1 + static_cast<qsizetype>(random() % 8));
                errorOf([&] {
                    const Document document = draftWorkload(damaged).experiment();
                    ++drafts;
                    QCOMPARE(Document::parse(toToml(document, builtInCatalog())).root(), document.root());
                });
            }
        }
        QVERIFY(drafts > 100 && drafts < 900);
    }
};

KNEEPOINT_SUITE(DraftTest);

} // namespace
} // namespace kneepoint::test

#include "draft_test.moc"
