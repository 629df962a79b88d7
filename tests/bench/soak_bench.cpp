// One long stage of five workloads, run by the window and by the command at once: the window's CPU, whether any
// process's memory grows, and how fast the store does. The argument is its length in minutes.

#include "core/common/error.h"
#include "core/common/procfs.h"
#include "core/store/store.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/stack.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QTest>
#include <QTimer>

namespace kneepoint::test {
namespace {

constexpr double allowedMibPerHour = 10;

constexpr auto workloads = R"(
[[workload]]
kind = "rtp"
relay = "${demo_relay}"
level = 4
[[workload]]
kind = "sse"
url = "${demo_http}/events"
[[workload]]
kind = "websocket"
url = "${demo_ws}/ws"
message = [{ send = "hello", pause = "1s" }]
[[workload]]
kind = "journey"
url = "${demo_http}"
think_time = "2s"
step = [{ url = "/login" }, { url = "/about" }]
[[probe]]
kind = "process"
pid = "${demo_pid}"
[demo]
cpu_cores = 1
)";

void pass(Millis time) {
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

QMap<QString, double> memoryOf(const QProcess& command) {
    // The kernel takes back pages of libraries as it likes, which could hide growth.
    const auto mibOf = [](qint64 pid) {
        const procfs::Memory memory = procfs::memory(static_cast<int>(pid)).value();
        return memory.residentMib - memory.sharedMib;
    };
    QMap<QString, double> mib{{"window", mibOf(getpid())}, {"runner", mibOf(command.processId())}};
    for (const QString& worker :
         shell(QStringLiteral("pgrep -P %1 kneepoint-work").arg(command.processId())).split('\n')) {
        mib["five workers"] += mibOf(worker.toInt());
    }
    return mib;
}

void measure() {
    const Millis length = QCoreApplication::arguments().value(1, "30").toInt() * 1min;
    const QString toml =
        experiment(levels("100", QStringLiteral("%1ms").arg(length.count())), httpByRate("${demo_http}/api/health")) +
        workloads;
    const Workspace forWindow;
    const Workspace forCommand;
    ui::applyTheme();
    ui::MainWindow window(forWindow.store());
    window.resize(1280, 800);
    window.showNormal();
    window.openExperiment(forWindow.write("soak.toml", "name = 'soak'\n" + toml.toUtf8()));
    pass(1s);
    QTest::mouseClick(window.findChild<QWidget*>("run"), Qt::LeftButton);
    const auto command = forCommand.startRun(toml);

    // The first sixth is left for caches to fill.
    pass(length / 6);
    const QMap<QString, double> early = memoryOf(*command);
    const Nanos cpuBefore = procfs::cpuTime(0).value();
    const Millis watched = length * 5 / 6 - 3s;
    pass(watched);
    const double cores = toSeconds(procfs::cpuTime(0).value() - cpuBefore) / toSeconds(watched);
    const QMap<QString, double> late = memoryOf(*command);
    waitUntil([&] { return Store(forWindow.store()).run(1).status != RunStatus::Running; });
    if (finish(*command).status != 0 || Store(forWindow.store()).run(1).status != RunStatus::Finished) {
        throw Error("A run did not finish.");
    }

    report(QString::asprintf("The window with its runner: %.1f %% of a core", 100 * cores), cores < 0.1);
    for (const auto& [name, mib] : late.asKeyValueRange()) {
        // A short trial is too coarse for a rate.
        const double hours = toSeconds(std::max<Millis>(watched, 20min)) / 3600;
        report(QString::asprintf("  %s: %.1f MiB of its own, then %.1f", qPrintable(name), early[name], mib),
               (mib - early[name]) / hours < allowedMibPerHour);
    }
    report(QString::asprintf("  the store grows by %.0f MiB an hour",
                             static_cast<double>(QFileInfo(forCommand.store()).size()) / (1 << 20) * 3600 /
                                 toSeconds(length)),
           true);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const kneepoint::test::PrivateDesktop desktop;
    const QApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::measure);
}
