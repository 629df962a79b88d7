#pragma once

#include "core/run/load_course.h"
#include "core/run/testbed.h"

namespace kneepoint {

class Recorder;
class RunClock;

/// Takes a load through its stages as their times come, and changes its course on request. It keeps the workers, the
/// probes and the record in step with each change.
class Steering : public QObject {
    Q_OBJECT

public:
    /// All must outlive it. `context` gives the environment of timed actions.
    Steering(const Experiment& experiment, Testbed& testbed, Recorder& recorder, RunClock& clock,
             std::function<Testbed::Context()> context, QObject* parent);

    /// The stage, or the pass of a profile, that is to run next.
    void plan(const QList<StageHeader>& stages) { m_course = LoadCourse(stages); }
    /// Only once something has been planned.
    [[nodiscard]] const LoadCourse& course() const { return m_course; }
    void begin(const StageHeader& first);
    /// Goes on through the profile until the stage with that index has begun.
    void catchUpWith(int stage);
    void end();

    /// These are for a load that is under way. Each leaves a warning on the run if it changed anything.
    void skip();
    void extend(Millis more);
    void leaveOutAbove(int level);

signals:
    void stageBegan(const kneepoint::StageHeader& stage);
    void stageRetimed(const kneepoint::StageHeader& stage);
    void declined(const QString& reason);

private:
    void beginStage();
    void awaitNextStage();
    /// Declines if another program makes part of the load.
    bool requireSteerable();
    /// Makes a change to the course, and tells all who follow it. False if nothing changed.
    bool steer(const std::function<bool()>& change);

    const Experiment& m_experiment;
    Testbed& m_testbed;
    Recorder& m_recorder;
    RunClock& m_clock;
    std::function<Testbed::Context()> m_context;
    LoadCourse m_course{QList<StageHeader>()};
    bool m_underWay = false;
    std::unique_ptr<QObject> m_timer;
};

} // namespace kneepoint
