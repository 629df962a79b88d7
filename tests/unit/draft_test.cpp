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

    static QJsonObject entry(const QString& url, int status = 200) {
        return {{"request", QJsonObject{{"method", "GET"}, {"url", url}}},
                {"response", QJsonObject{{"status", status}}}};
    }

    static QString harOf(const QJsonArray& entries) {
        return QString::fromUtf8(QJsonDocument(QJsonObject{{"log", QJsonObject{{"entries", entries}}}}).toJson());
    }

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
                                                                  {"sec-ch-ua", R"("Chromium";v="120")"},
                                                                  {"Cookie", "sid=c00kie; theme=dark"}}));
    }

    void aTypedCommand() {
        const QJsonObject workload = draftWorkload("$ curl -sSLk -XDELETE -u ann:pw -H \"X-Api-Key: $KEY\" -G "
                                                   "--data-urlencode 'q=a b' localhost:8080/x | jq .")
                                         .workload;
        QCOMPARE(workload["url"], "http://localhost:8080/x?q=a+b");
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
                                          {"curl localhost -F a=@b", "--form names the file b"},
                                          {"curl localhost -d @/dev/zero", "cannot be read"},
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

    void whatNeverReachedTheServerIsLeftOutWithANote() {
        QJsonObject cached = entry("http://shop.example/menu");
        cached["_fromCache"] = "disk";
        const Draft draft =
            draftWorkload(harOf({entry("http://shop.example/cart"), entry("http://shop.example/gone", 404), cached}));
        QCOMPARE(draft.workload["step"].toArray().size(), 1);
        VERIFY_CONTAINS(draft.notes.join(' '), "failed or never reached a server");
        VERIFY_CONTAINS(draft.notes.join(' '), "the browser's cache");
    }

    void aRecordingWithoutCredentialsCannotMeasureALoginPage() {
        const Draft draft = draftWorkload(harOf({entry("http://shop.example/dashboard")}));
        VERIFY_CONTAINS(draft.notes.join(' '), "no credentials");
        QCOMPARE(draft.workload["step"][0]["follow_redirects"], false);
    }

    void theChosenHostsAreKept() {
        const QString har =
            harOf({entry("https://shop.a.example/"), entry("https://api.a.example/"), entry("https://ads.example/")});
        QCOMPARE(draftWorkload(har).hosts.keys(true), QStringList{"shop.a.example"});
        const Draft draft = draftWorkload(har, {}, {"shop.a.example", "API.a.example"});
        QCOMPARE(resolvedDraft(draft).experiment.workloads.first().traits.hosts,
                 (QStringList{"shop.a.example", "api.a.example"}));
        VERIFY_CONTAINS(errorOf([&] { draftWorkload(har, {}, {"other.example"}); }), "it has ads.example");
    }

    void aRecordedUploadIsRebuilt() {
        const auto draftOf = [](QJsonObject postData) {
            postData["mimeType"] = "multipart/form-data; boundary=XX";
            QJsonObject upload = entry("http://shop.example/upload");
            upload["request"] =
                QJsonObject{{"method", "POST"}, {"url", "http://shop.example/upload"}, {"postData", postData}};
            return draftWorkload(harOf({upload}));
        };
        const Draft fields = draftOf({{"params", QJsonArray{QJsonObject{{"name", "title"}, {"value", "my cat"}}}}});
        QCOMPARE(fields.workload["step"][0]["form"]["title"], "my cat");
        QCOMPARE(fields.workload["headers"]["Content-Type"], "multipart/form-data");
        const Draft file =
            draftOf({{"text", "--XX\r\nContent-Disposition: form-data; name=\"photo\"; filename=\"../cat.jpg\"\r\n"
                              "Content-Type: image/jpeg\r\n\r\n\r\n--XX--\r\n"}});
        QCOMPARE(file.workload["step"][0]["files"]["photo"], "cat.jpg");
        VERIFY_CONTAINS(file.notes.join(' '), "cat.jpg is not in the recording");
        VERIFY_CONTAINS(describe(resolvedDraft(file).problems, {}), "a readable file");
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
