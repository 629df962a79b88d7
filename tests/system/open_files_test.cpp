#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace kneepoint::test {
namespace {

class OpenFilesTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

    /// `limit` is the hard limit too, unless it is given as SOFT:HARD.
    static Exit withFileLimit(const Workspace& work, const QString& limit, const QStringList& arguments) {
        ChildProcess process;
        QProcessEnvironment environment = work.environment;
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("XDG_CONFIG_HOME", work.path({}));
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(work.path({}));
        process.start("prlimit",
                      QStringList{"--nofile=" + limit, programPath("kneepoint"), "--db", work.store()} + arguments);
        return finish(process);
    }

    void writeExperiment(const Workspace& work, int workers) const {
        const QString toml = experiment(levels("40", "500ms"), httpByRate(m_nginx.url("/ok"))) +
                             QStringLiteral("workers = %1\n").arg(workers) + probeOf(m_nginx.pid()) +
                             actionAt("0", "act", "true") + checkNamed("check", "value", "command = 'true'") +
                             "[hooks]\nbefore_run = 'true'";
        work.write("load.toml", "name = 'test'\n" + toml.toUtf8());
    }

private slots:
    void everyLowLimitIsNamedBeforeAnythingStarts() {
        Workspace work;
        wrapWorker(work, "echo $$ >>workers");
        writeExperiment(work, 1);
        const QList<QStringList> others{{"try", "load.toml"}, {"demo"}, {"rerun", "1"}, {"load.toml"}};
        // With fewer, what the test runner leaves open can keep the program from being loaded at all.
        for (int limit = 8; limit <= 40; ++limit) {
            for (const QStringList& command : {QStringList{"run", "load.toml"}, others[limit % others.size()]}) {
                const Exit refused = withFileLimit(work, QString::number(limit), command);
                VERIFY_CONTAINS(refused.errors, QStringLiteral("The limit on open files is %1,").arg(limit));
                QCOMPARE(refused.status, 3);
            }
        }
        QCOMPARE(work.read("workers"), "");
    }

    void theLimitThatIsAskedForIsEnough() {
        const Workspace work;
        writeExperiment(work, 20);
        const Exit refused = withFileLimit(work, "100", {"run", "load.toml"});
        QCOMPARE(refused.status, 3);
        const QString enough = QRegularExpression("at least (\\d+)").match(refused.errors).captured(1);
        // A soft limit is no obstacle, since Kneepoint raises it.
        const Exit run = withFileLimit(work, "8:" + enough, {"run", "load.toml", "--json"});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        QCOMPARE(loadOf(run.json)["requests"], 20);
        QVERIFY2(!run.out.contains("Too many open files"), qPrintable(run.out));
    }
};

KNEEPOINT_SUITE(OpenFilesTest);

} // namespace
} // namespace kneepoint::test

#include "open_files_test.moc"
