#include "core/common/files.h"
#include "core/common/json.h"
#include "core/experiment/document.h"
#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <fcntl.h>
#include <unistd.h>

namespace kneepoint::test {
namespace {

/// Runs a command whose standard output is what `redirect` makes it.
Exit withOutput(const Workspace& work, const QStringList& arguments, const std::function<void()>& redirect) {
    QProcess process;
    process.setWorkingDirectory(work.path({}));
    process.setChildProcessModifier(redirect);
    process.start(programPath("kneepoint"), arguments + QStringList{"--db", work.store()});
    return finish(process);
}

void toFullDevice() {
    dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO);
}

void toPipeWithoutReader() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) == 0) {
        close(ends[0]);
        dup2(ends[1], STDOUT_FILENO);
    }
}

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedCredentialIsInNoReportButStaysInTheStore() {
        Nginx nginx;
        const Workspace work;
        const QString toml = readTextFile(dataFile("typed-credentials.toml"), mebibyte)
                                 .replace("127.0.0.1:1", nginx.url({}).section('/', 2));
        work.write("typed.toml", toml.toUtf8());
        QMap<QString, QString> places;
        for (const QString command :
             {"run typed.toml", "run typed.toml --set word=Planted-10 --json", "list --json", "show 1", "show 2 --json",
              "evidence 1", "evidence 2 --json", "compare 1 2", "compare 1 2 --json", "baseline 1 baseline.md",
              "gate 2 --baseline 1 --summary summary.md --junit junit.xml",
              "export 2 --format evidence --output evidence"}) {
            const Exit exit = work.command(command.split(' '));
            QVERIFY2(!exit.out.isEmpty() || command.startsWith("baseline"), qPrintable(command + exit.errors));
            places[command] = exit.out + exit.errors;
        }
        for (const QString format : {"csv", "md", "json", "xlsx", "html", "pdf"}) {
            QCOMPARE(work.command({"export", "2", "--output", "run." + format}).status, 0);
            QCOMPARE(work.command({"export", "1", "2", "--output", "both." + format}).status, 0);
        }
        shell("cd " + work.path({}) +
              " && for each in run both; do pdftotext $each.pdf && python3 -m zipfile -e $each.xlsx $each; done");
        for (QDirIterator files(work.path({}), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            if (const QString path = files.next(); !path.startsWith(work.store()) && !path.endsWith("typed.toml")) {
                places[path] = readFile(path, 64 * mebibyte);
            }
        }
        for (const auto& [place, content] : places.asKeyValueRange()) {
            QVERIFY2(!content.contains("Planted") && !content.contains(QByteArray("bob:Planted-7").toBase64()),
                     qPrintable(place + ": " + content.split('\n').filter("Planted").value(0).left(500)));
        }
        for (const QString file : {"run.md", "run.json", "run.html", "run.txt", "evidence/experiment.toml"}) {
            const QString content = work.read(file);
            QVERIFY2(content.contains("text/readable") && content.contains("Bearer ${word}") &&
                         content.contains("visit=[masked "),
                     qPrintable(file));
        }
        QVERIFY(
            places["compare 1 2"].contains(QRegularExpression(R"(variables.word +\[masked \d+\] +\[masked \d+\])")));
        QCOMPARE(errorOf([&] { Document::load(work.path("evidence/experiment.toml")); }), "no error");
        QCOMPARE(Workspace().command({"import", work.path("run.json")}).status, 0);

        // The real values were sent, came back, and are there for `rerun`.
        QVERIFY(!nginx.takeLog().filter("Bearer Planted-10").isEmpty());
        Store store(work.store());
        const RunRecord stored = store.run(2);
        QCOMPARE(stored.experimentText, toml);
        QCOMPARE(stored.overrides.value(0).value, "Planted-10");
        VERIFY_CONTAINS(stored.warnings.join('\n'), "Planted-10");
        VERIFY_CONTAINS(compactJson(stored.evidence.toJson()), QByteArray("bob:Planted-7").toBase64());
        VERIFY_CONTAINS(compactJson(store.seconds(2).toJson()), "Planted-");
    }

    void outputThatCannotBeWrittenFailsTheCommand() {
        const Workspace work;
        work.command({"import", dataFile("sfu-stages.csv")});
        for (const QString command : {"--help", "--version", "list --help", "list", "show 1 --json", "show 9 --json",
                                      "export 1 --format csv", "export 1 --format xlsx", "gate 1 --baseline 1"}) {
            const Exit exit = withOutput(work, command.split(' '), toFullDevice);
            QVERIFY2(exit.status == 3 && exit.errors.count("Cannot write to standard output: No space left") == 1,
                     qPrintable(command + ": " + exit.errors));
        }
        QCOMPARE(withOutput(work, {"list"}, [] { close(STDOUT_FILENO); }).status, 3);
    }

    void aRunIsStoredThoughItsResultsCannotBePrinted() {
        const Nginx nginx;
        const Workspace work;
        work.write("one.toml", "name = 'one'\n" + experiment(levels("5"), httpByRate(nginx.url("/ok"))).toUtf8());
        QCOMPARE(withOutput(work, {"run", "one.toml"}, toFullDevice).status, 3);
        const QJsonValue run = work.command({"show", "1", "--json"}).json;
        QCOMPARE(run["status"], "finished");
        QCOMPARE(loadOf(run)["requests"], 5);
    }

    void aReaderThatLeavesEarlyChangesNoStatus() {
        const Workspace work;
        work.command({"import", work.write("quick.csv", "level,p95_ms\n1,10\n")});
        work.command({"import", work.write("slow.csv", "level,p95_ms\n1,900\n")});
        const Exit listed = withOutput(work, {"list"}, toPipeWithoutReader);
        QCOMPARE(listed.status, 0);
        QCOMPARE(listed.errors, "");
        QCOMPARE(withOutput(work, {"gate", "2", "--baseline", "1"}, toPipeWithoutReader).status, 1);
    }
};

KNEEPOINT_SUITE(ExportTest);

} // namespace
} // namespace kneepoint::test

#include "export_test.moc"
