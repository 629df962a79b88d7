#include "core/common/files.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

/// With 20 s of CPU and 1 GiB of data, except under a sanitizer, which reserves terabytes.
Exit capped(const Workspace& work, const QStringList& arguments) {
    ChildProcess process;
    process.setWorkingDirectory(work.path({}));
    process.start("prlimit",
                  QStringList{qEnvironmentVariableIsSet("ASAN_OPTIONS") ? "--data=unlimited" : "--data=1073741824",
                              "--cpu=20", programPath("kneepoint"), "--db", work.store()} +
                      arguments);
    return finish(process);
}

QString numbered(const QString& pattern, int count) {
    QString text;
    for (int number = 1; number <= count; ++number) {
        text += pattern.arg(number);
    }
    return text;
}

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void inputPastALimitIsRefusedCheaply_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("message");
        const QString http = httpByRate("http://127.0.0.1:1/");
        const auto check = [&](const char* name, const QString& stages, const QString& workload) -> QTestData& {
            return QTest::newRow(name) << "check" << QString("name = 'big'\n" + experiment(stages, workload));
        };
        const QString one = levels("1");
        const QString journey = workloadAt("journey", "http://127.0.0.1:1/");
        const QString step = "[[workload.step]]\nurl = '/%1'\n";
        check("file", one, http + '#' + QString(2 * mebibyte, 'x')) << "1 MiB";
        check("levels", levels(numbered("%1,", 100'000)), http) << "1000";
        check("stages", levels(numbered("%1,", 1000)) + "repeats = 100", http) << "10000";
        check("level", levels("1000001"), http) << "1000000";
        check("workers", one, http + "workers = 257") << "256";
        check("places", one, http + "on = [" + numbered("'ssh:h%1',", 257) + ']') << "256";
        check("probes", one, http + numbered("[[probe]]\nkind = 'process'\npid = %1\n", 10'000)) << "100";
        check("steps", one, journey + numbered(step, 10'000)) << "200";
        check("series", one,
              http + "[[probe]]\nkind = 'prometheus'\nurl = 'http://127.0.0.1:1/'\n[probe.series]\n" +
                  numbered("s%1 = 'up'\n", 10'000))
            << "50";
        check("nesting", one, http + "headers = " + QString(100'000, '[')) << "depth";
        check("dotted key", one, http + QString("a.").repeated(200'000) + "a = 1") << "64 parts";
        QString doubling = "body = '${v40}'\n[variables]\nv0 = 'ha'\n";
        for (int depth = 1; depth <= 40; ++depth) {
            doubling += QStringLiteral("v%1 = '${v%2}${v%2}'\n").arg(depth).arg(depth - 1);
        }
        check("variables that double", one, http + doubling) << "nested too deeply";
        check("a variable used often", one,
              http + "body = '" + QString("${v}").repeated(100'000) + "'\n[variables]\nv = '" + QString(400'000, 'x') +
                  '\'')
            << "MiB";
        check("a variable in many places", one,
              http + "[workload.headers]\n" + numbered("h%1 = 'a${v}'\n", 20'000) + "[variables]\nv = '" +
                  QString(400'000, 'x') + '\'')
            << "MiB";
        check("accounts", one, journey + "accounts = 'sparse.csv'\n" + step.arg("{{name}}")) << "32 MiB";
        QTest::newRow("rows") << "import" << QString("level,p95_ms\n" + numbered("%1,5\n", 200'000)) << "10000";
        QTest::newRow("columns") << "import" << QString("level" + numbered(",c%1", 200'000) + "\n1\n") << "column";
        QTest::newRow("line of a log") << "import"
                                       << QString("timeStamp,elapsed,label,success\n1700000000000,1,a,true\n" +
                                                  QString(8 * mebibyte, 'x'))
                                       << "4 MiB";
        QTest::newRow("nested results") << "import" << QString("{\"a\":").repeated(100'000) << "JSON";
        QTest::newRow("recorded requests") << "draft" << numbered("curl http://127.0.0.1:1/%1\n", 50'000) << "200";
        QTest::newRow("endless experiment") << "check" << QString() << "1 MiB";
        QTest::newRow("endless results") << "import" << QString() << "MiB";
        QTest::newRow("endless recording") << "draft" << QString() << "MiB";
    }

    void inputPastALimitIsRefusedCheaply() {
        QFETCH(QString, command);
        QFETCH(QString, content);
        QFETCH(QString, message);
        const Workspace work;
        QFile::resize(work.write("sparse.csv", "name\n"), 4096 * mebibyte);
        const Exit refusal =
            capped(work, {command, content.isEmpty() ? "/dev/zero" : work.write("input", content.toUtf8())});
        QVERIFY2(refusal.status == 2, qPrintable(refusal.errors.left(500)));
        VERIFY_CONTAINS(refusal.errors.left(20'000), message);
    }

    void aLogWithEndlessLabelsIsKeptSmall() {
        const Workspace work;
        work.write("log.jtl", "timeStamp,elapsed,label,responseCode,success,allThreads\n" +
                                  numbered("1700000000000,5,/orders/%1,200,true,5\n", 300'000).toUtf8() +
                                  "1700000009000,5,last,200,true,5\n");
        const Exit imported = capped(work, {"import", "log.jtl", "--json"});
        const QJsonValue workloads = imported.json["stages"][0]["workloads"];
        const QJsonValue workload = workloads[workloads.toObject().keys().value(0)];
        QCOMPARE(workload["requests"], 300'001);
        // The first hundred labels, and one step for all the others.
        QCOMPARE(workload["by_step"].toObject().size(), 101);
    }

    void aPdfOfTheMostWorkloadsHoldsItsChartsAsLinesAndText() {
        const Workspace work;
        work.write("many.csv", "workload,level,throughput,p95_ms,error_percent,cpu_cores\n" +
                                   numbered("w%1,1,9,20,0,0.1\nw%1,5,44,25,0,0.4\nw%1,9,60,900,4,0.9\n", 100).toUtf8());
        work.command({"import", "many.csv"});
        QCOMPARE(capped(work, {"export", "1", "--output", "many.pdf"}).status, 0);
        // Its two lines are the headings of an empty list.
        QCOMPARE(shell("pdfimages -list " + work.path("many.pdf")).split('\n').size(), 2);
        const QString text = shell("pdftotext " + work.path("many.pdf") + " -");
        QCOMPARE(text.count(": Loss and failures (%)"), 100);
        VERIFY_CONTAINS(text, "w100: Loss and failures (%)");
    }

    void aTargetWithEndlessLabelsIsKeptSmall() {
        const Workspace work;
        Nginx nginx;
        nginx.publish("metrics", "# TYPE hits counter\n" + numbered("hits{path=\"/%1\"} 1\n", 20'000).toUtf8());
        // Only a counter that rises is kept with its labels.
        nginx.publish("risen", "# TYPE hits counter\n" + numbered("hits{path=\"/%1\"} 2\n", 20'000).toUtf8());
        const QString rise = "cd " + QFileInfo(nginx.certificate()).path() + " && mv risen metrics";
        const QString file = work.write(
            "labels.toml", "name = 'labels'\n" + experiment(levels("1", "3s"), httpByRate(nginx.url("/ok"))).toUtf8() +
                               "[[probe]]\nkind = 'prometheus'\nseries = { all = 'hits' }\nurl = '" +
                               nginx.url("/files/metrics").toUtf8() + '\'' + actionAt("1500ms", "rise", rise).toUtf8());
        const QJsonValue probe = capped(work, {"run", file, "--json"}).json["stages"][0]["probes"]["prometheus"];
        QCOMPARE(probe["series_max"]["all"], 40'000);
        QCOMPARE(probe["counters"]["hits"], 20'000);
        QCOMPARE(probe["counters"].toObject().size(), 500);
    }
};

KNEEPOINT_SUITE(LimitsTest);

} // namespace
} // namespace kneepoint::test

#include "limits_test.moc"
#include "tests/support/stack.h"
