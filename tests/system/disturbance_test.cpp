#include "tests/support/disturbance.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QRegularExpression>

namespace kneepoint::test {
namespace {

/// The tests' own guard against retries that would hide a false trust flag.
class DisturbanceTest : public QObject {
    Q_OBJECT

    /// Gives the failure and the number of attempts, when the first `spoiled` of them are distrusted.
    static std::pair<QString, int> outcomeOf(int spoiled, const Disturbance& machine) {
        int attempts = 0;
        const QString failure = retryIfDisturbed([&] { return QString(++attempts <= spoiled ? "contaminated" : ""); },
                                                 [&](const std::function<void()>& work) {
                                                     work();
                                                     return machine;
                                                 });
        return {failure, attempts};
    }

    static void expectRetries(int count) {
        for (int retry = 0; retry < count; ++retry) {
            QTest::ignoreMessage(QtInfoMsg, QRegularExpression("^Retrying: contaminated"));
        }
    }

private slots:
    void aFlagOnAQuietMachineFailsAtOnce() {
        const auto [failure, attempts] =
            outcomeOf(1, {.otherCores = 0.3, .stolenCores = 0.3, .hostCores = 2, .longestStall = 10ms});
        VERIFY_CONTAINS(failure, "on a quiet machine: contaminated");
        QCOMPARE(attempts, 1);
    }

    void aDisturbanceAllowsAFewRetries() {
        for (const Disturbance& machine :
             {Disturbance{.otherCores = 0.3}, Disturbance{.stolenCores = 0.3}, Disturbance{.longestStall = 20ms}}) {
            expectRetries(2);
            QCOMPARE(outcomeOf(2, machine), std::pair(QString(), 3));
            expectRetries(4);
            VERIFY_CONTAINS(outcomeOf(5, machine).first, "too busy");
        }
    }

    void onlyOtherProgramsDisturb() {
        const Workspace work;
        // A hog gets less than a core where the hypervisor withholds some, so it says what it got.
        const QStringList hog{"-c", "TIMEFORMAT=%P; { time timeout 1 sha256sum /dev/zero; } 2>percent"};
        const Disturbance own = disturbanceDuring([&] {
            QProcess::execute("env", QStringList{"-C", work.path({}), "bash"} + hog);
        });
        // A detached process is no descendant of this one.
        const Disturbance other = disturbanceDuring([&] {
            qint64 pid = 0;
            QProcess::startDetached("bash", hog, work.path({}), &pid);
            waitUntil([&] { return !isAlive(QString::number(pid)); });
        });
        qInfo("Beside its own hog %s; beside another's %s", qPrintable(own.describe()), qPrintable(other.describe()));
        const double hogCores = work.read("percent").toDouble() / 100;
        VERIFY_NEAR(other.otherCores - own.otherCores, hogCores, 0.4 * hogCores);
    }
};

KNEEPOINT_SUITE(DisturbanceTest);

} // namespace
} // namespace kneepoint::test

#include "disturbance_test.moc"
