#include "tests/support/simulation.h"

#include "core/catalog/catalog.h"
#include "core/store/store.h"

namespace kneepoint::test {

class Simulation::SimulatedTestbed : public Testbed {
public:
    explicit SimulatedTestbed(Simulation& simulation) : m_simulation(simulation) {}

    void open(const Experiment& experiment, Done done) override {
        m_experiment = &experiment;
        operate("connect", CutBy::Cancel, [done](bool) { done(); });
    }

    [[nodiscard]] Machines machines() const override { return {{{"site", "simulated"}, {"cores", 8}}}; }

    void startDemo(std::function<void(const std::optional<DemoEndpoints>&)> done) override {
        operate("demo", CutBy::Nothing, [done](bool) { done(DemoEndpoints()); });
    }

    void startProbes(Instant origin) override { m_origin = origin; }
    void awaitReadings(Done done) override {
        operate("readings", CutBy::Nothing, [done](bool) { done(); });
    }
    void pauseProbes() override {}
    void close(Done done) override {
        operate("close", CutBy::Nothing, [done](bool) { done(); });
    }

    void runHook(const QString& name, const QString& /*command*/, const Context& context,
                 std::function<void(const Event&)> done) override {
        operate(QString("hook " + name + ' ' + context["KNEEPOINT_LEVEL"]).trimmed(), CutBy::CancelHookOrChecks,
                [name, done, start = m_simulation.clock.now()](bool succeeded) {
                    done({.at = start.time_since_epoch(),
                          .subject = name,
                          .length = 1s,
                          .failure = succeeded ? QString() : "failed"});
                });
    }

    void inspect(When when, const Scene& /*scene*/, std::function<void(const Evidence&)> done) override {
        operate("checks " + whenName(when), CutBy::CancelHookOrChecks,
                [when, done](bool succeeded) { done({.checks = {{.name = whenName(when), .passed = succeeded}}}); });
    }

    void cancelHookOrChecks() override { cutShort(CutBy::CancelHookOrChecks); }

    void runLoad(const QList<StageHeader>& stages, bool /*trial*/, std::function<void(bool)> done) override {
        const StageHeader& stage = stages.first();
        m_stages = stages;
        m_backlog.clear();
        m_stage = stage;
        m_stage.start = m_simulation.clock.now() - m_origin;
        for (const QString& workload : stage.workloadLevels.keys()) {
            m_stage.workerSites[workload] = QStringList{"local"};
        }
        const QString name = "load " + QString::number(stage.level);
        m_simulation.begin(name);
        if (m_simulation.failing.contains(name)) {
            emit failed("The worker did not start.");
            return done(false);
        }
        m_cutBy = CutBy::StopLoad;
        m_done = done;
        m_timer = m_simulation.clock.startTimer(1s, [this] { loadForASecond(0); });
        emit loadBegan(m_stage);
    }

    [[nodiscard]] bool isLoading() const override { return m_cutBy == CutBy::StopLoad; }
    void startActions(const StageHeader& /*stage*/, const Context& /*context*/) override {}
    void replanLoad(const QList<StageHeader>& stages) override { m_stages = stages; }
    void stopLoad() override { cutShort(CutBy::StopLoad); }
    void awaitActions(Done done) override {
        operate("actions", CutBy::Cancel, [done](bool) { done(); });
    }

    void audit(std::function<void(const std::optional<QList<Check>>&)> done) override {
        operate("audit", CutBy::Cancel,
                [done](bool succeeded) { done(succeeded ? std::optional(QList<Check>()) : std::nullopt); });
    }

    void cancel() override {
        cutShort(CutBy::Cancel);
        stopLoad();
    }

private:
    enum class CutBy { Nothing, Cancel, CancelHookOrChecks, StopLoad };

    void operate(const QString& name, CutBy cutBy, const std::function<void(bool succeeded)>& done) {
        m_simulation.begin(name);
        m_cutBy = cutBy;
        m_done = done;
        endAfter(1s, !m_simulation.failing.contains(name));
    }

    void endAfter(Millis wait, bool succeeded) {
        m_timer = m_simulation.clock.startTimer(wait, [this, succeeded] {
            m_cutBy = CutBy::Nothing;
            std::exchange(m_done, {})(succeeded);
        });
    }

    void cutShort(CutBy cause) {
        if (m_cutBy == cause) {
            m_cutBy = CutBy::Nothing;
            m_simulation.log << "cut short";
            endAfter(0ms, false);
        }
    }

    void loadForASecond(int sequence) {
        Frame frame;
        frame.sequence = sequence;
        frame.span = 1s;
        frame.end = (sequence + 1) * 1s;
        const LoadProfile profile = m_experiment->workloads.first().profileOf(m_stages);
        frame.last = frame.end >= profile.end();
        frame.phase = profile.phaseAt(sequence * 1s);
        frame.leg = frame.oldestOpenLeg = profile.legAt(sequence * 1s);
        const int level = m_stages[frame.leg].level;
        // This comes first, so that whatever cuts the load short below replaces it.
        if (frame.last) {
            endAfter(0ms, true);
        } else {
            m_timer = m_simulation.clock.startTimer(1s, [this, sequence] { loadForASecond(sequence + 1); });
        }
        m_simulation.capacity > 0 ? serveInOrder(frame, profile) : serveAll(frame, level);
        for (const QString& workload : m_stage.workloadLevels.keys()) {
            emit frameRead({m_stage.index, workload, 0, frame});
            if (m_drained) {
                emit frameRead({m_stage.index, workload, 0, *m_drained});
            }
        }
    }

    void serveAll(Frame& frame, int level) const {
        const Second second = m_simulation.server(*m_experiment, level);
        Tally& tally = frame.phase == Phase::Warmup ? frame.warmup : frame.measured;
        for (int request = 0; request < level; ++request) {
            count(tally, second);
        }
    }

    static void count(Tally& tally, const Second& reply) {
        tally.add(counter::requests, 1);
        tally.add(counter::replies, 1);
        tally.add(reply.fails ? counter::non2xx : counter::succeeded, 1);
        tally.histograms[reply.fails ? histogram::failedLatency : histogram::latency].record(reply.latency);
    }

    /// The last frame takes whatever is still waiting.
    void serveInOrder(Frame& frame, const LoadProfile& profile) {
        if (frame.sequence == 0) {
            m_arrived = 0;
            m_freeAt = 0ns;
        }
        for (Nanos due = profile.timeOf(m_arrived); due < frame.end; due = profile.timeOf(++m_arrived)) {
            m_freeAt = std::max(m_freeAt, due) + fromSeconds(1 / m_simulation.capacity);
            m_backlog.append({due, m_freeAt});
        }
        Frame drained = frame;
        std::tie(drained.sequence, drained.phase, drained.end, drained.span) =
            std::tuple(frame.sequence + 1, Phase::Drain, std::max(frame.end, m_freeAt), 0s);
        const auto finish = [&](Frame& into) {
            const auto [due, finished] = m_backlog.takeFirst();
            const int leg = profile.legAt(due);
            count(due < profile.windowOf(leg) ? into.warmup
                  : leg < into.leg            ? into.earlier[leg]
                                              : into.measured,
                  {finished - due});
        };
        while (!m_backlog.isEmpty() && m_backlog.first().second <= frame.end) {
            finish(frame);
        }
        frame.backlog = m_backlog.size();
        frame.oldestOpenLeg = m_backlog.isEmpty() ? frame.leg : profile.legAt(m_backlog.first().first);
        while (frame.last && !m_backlog.isEmpty()) {
            finish(drained);
        }
        m_drained = std::exchange(frame.last, false) ? std::optional(drained) : std::nullopt;
    }

    Simulation& m_simulation;
    const Experiment* m_experiment = nullptr;
    Instant m_origin;
    StageHeader m_stage;
    QList<StageHeader> m_stages;
    /// Of a server with a capacity: when each waiting request was due, and when it will be finished.
    QList<std::pair<Nanos, Nanos>> m_backlog;
    double m_arrived = 0;
    Nanos m_freeAt{0};
    std::optional<Frame> m_drained;
    /// These belong to the operation under way.
    CutBy m_cutBy = CutBy::Nothing;
    std::function<void(bool)> m_done;
    std::unique_ptr<QObject> m_timer;
};

PlanOutcome Simulation::run(const QString& toml) {
    return run(RunRequest{{Document::parse("name = 'simulated'\n" + toml)}});
}

PlanOutcome Simulation::run(const RunRequest& request) {
    RunDriver planDriver([this](const RunRequest& each) {
        auto made = std::make_unique<Runner>(each, work.store(), builtInCatalog(), clock,
                                             std::make_unique<SimulatedTestbed>(*this));
        runner = made.get();
        return made;
    });
    driver = &planDriver;
    std::optional<PlanOutcome> outcome;
    QObject::connect(driver, &RunDriver::finished, [&](const PlanOutcome& result) { outcome = result; });
    planDriver.start(prepareRuns(request, work.store(), builtInCatalog()));
    clock.runUntilIdle();
    driver = nullptr;
    runner = nullptr;
    if (!outcome) {
        throw Error("The run is stuck after " + log.join(", "));
    }
    return *outcome;
}

void Simulation::during(const QString& operation, std::function<void()> act, Millis after) {
    m_acts.insert(operation, {after, std::move(act)});
}

RunRecord Simulation::stored(qint64 run) const {
    return Store(work.store()).run(run);
}

void Simulation::begin(const QString& operation) {
    log << operation;
    for (const auto& [after, act] : m_acts.values(operation)) {
        m_timers.push_back(clock.startTimer(after, act));
    }
    m_acts.remove(operation);
}

} // namespace kneepoint::test
