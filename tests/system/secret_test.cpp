#include "core/common/files.h"
#include "core/common/procfs.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QUuid>

namespace kneepoint::test {
namespace {

/// Everywhere that a secret can go in, and several ways for it to come back.
constexpr auto leaky = R"(
[[workload]]
kind = "journey"
url = "${base}"
think_time = "200ms"
step = [{ url = "/echo", body = "${env:KEY}", extract = { said = 'regex: (.+)' } },
        { url = "/broken?key={{said}}" }]
[[workload]]
name = "basic"
kind = "http"
mode = "rate"
url = "${base}/moved?key=${env:KEY}"
follow_redirects = true
[[probe]]
kind = "prometheus"
url = "${base}/metrics?key=${env:KEY}"
username = "user"
password = "${env:KEY}"
[hooks]
before_run = "echo ${env:KEY}"
after_stage = "echo ${env:KEY} >&2; sleep 0.2; exit 1"
[[check]]
name = "said"
kind = "value"
command = "echo ${env:KEY}"
expect = "${env:KEY}"
)";

QByteArray allCommandLines() {
    QByteArray lines;
    for (const QString& pid : QDir("/proc").entryList({"[0-9]*"})) {
        lines += procfs::read("/proc/" + pid + "/cmdline");
    }
    return lines;
}

class SecretTest : public QObject {
    Q_OBJECT

private slots:
    void aPlantedSecretIsInNoStoreExportLogOrProcessList() {
        const QString secret = "planted" + QUuid::createUuid().toString(QUuid::Id128);
        Nginx nginx;
        Workspace work;
        work.environment.insert("KEY", secret);
        const auto running = work.startRun(
            experiment(levels("5, 10"), httpByRate(nginx.url("/ok")) + "headers = { X-Test = '${env:KEY}' }") + leaky +
            probeOf(nginx.pid()) + "[variables]\nbase = '" + nginx.url({}) + '\'');
        QMap<QString, QByteArray> places;
        while (!running->waitForFinished(20)) {
            places["the process list"] += allCommandLines();
        }
        QVERIFY(places["the process list"].contains("kneepoint-worker") &&
                places["the process list"].contains("exit 1"));
        const auto keep = [&](const QString& name, const Exit& exit) {
            places[name] = (exit.out + exit.errors).toUtf8();
        };
        keep("run", finish(*running));
        QVERIFY2(nginx.takeLog().filter(secret).size() > 15, places["run"]);
        for (const QString command :
             {"show 1", "evidence 1", "list", "compare 1 1", "size 1", "gate 1 --baseline 1", "baseline 1 baseline.md",
              "try experiment.toml", "check experiment.toml", "export 1 --format evidence --output evidence"}) {
            const Exit exit = work.command(command.split(' '));
            QVERIFY2(exit.out.size() + exit.errors.size() > 0 && !exit.errors.contains("--help"),
                     qPrintable(exit.errors));
            keep(command, exit);
        }
        for (const QString format : {"csv", "md", "json", "xlsx", "html", "pdf"}) {
            QCOMPARE(work.command({"export", "1", "--output", "run." + format}).status, 0);
        }
        shell("cd " + work.path({}) + " && pdftotext run.pdf && python3 -m zipfile -e run.xlsx workbook");
        for (QDirIterator files(work.path({}), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString path = files.next();
            places[path] = readFile(path, 64 * mebibyte);
        }
        QVERIFY(places.size() > 30);
        for (const auto& [place, content] : places.asKeyValueRange()) {
            QVERIFY2(!content.contains(secret.toUtf8()) && !content.contains(("user:" + secret).toUtf8().toBase64()),
                     qPrintable(place));
        }
    }
};

KNEEPOINT_UNTIMED_SUITE(SecretTest);

} // namespace
} // namespace kneepoint::test

#include "secret_test.moc"
