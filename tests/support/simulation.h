#pragma once

#include "core/run/run_driver.h"
#include "tests/support/fake_clock.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {

/// Carries out experiments with the real driver, runner and store, on a fake clock and against a simulated server.
/// A load takes as long as its stage, and every other operation a second. Operations are named "connect", "demo",
/// "checks before_run", "hook before_stage 10", "load 10", "actions", "audit", "readings" and "close".
class Simulation {
public:
    /// What the server does in one second of load.
    struct Second {
        Nanos latency = 10ms;
        bool fails = false;
    };

    /// The experiment's name is supplied.
    PlanOutcome run(const QString& toml);
    PlanOutcome run(const RunRequest& request);

    /// Does `act` that long into the next operation of that name.
    void during(const QString& operation, std::function<void()> act, Millis after = 500ms);
    [[nodiscard]] RunRecord stored(qint64 run) const;

    std::function<Second(const Experiment&, int level)> server = [](const Experiment&, int) { return Second(); };
    /// If it is set, it takes the place of `server`: one that serves this many a second, in order.
    double capacity = 0;
    /// A hook, the checks or a load of one of these names fails.
    QStringList failing;
    /// Each operation as it starts, and "cut short" after one that was.
    QStringList log;
    FakeClock clock;
    Workspace work;
    /// Those at work now.
    RunDriver* driver = nullptr;
    Runner* runner = nullptr;

private:
    class SimulatedTestbed;

    void begin(const QString& operation);

    QMultiMap<QString, std::pair<Millis, std::function<void()>>> m_acts;
    std::vector<std::unique_ptr<QObject>> m_timers;
};

} // namespace kneepoint::test
