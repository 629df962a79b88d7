#include "core/run/steering.h"

#include "core/run/recorder.h"
#include "core/run/run_clock.h"

namespace kneepoint {

Steering::Steering(const Experiment& experiment, Testbed& testbed, Recorder& recorder, RunClock& clock,
                   std::function<Testbed::Context()> context, QObject* parent)
    : QObject(parent), m_experiment(experiment), m_testbed(testbed), m_recorder(recorder), m_clock(clock),
      m_context(std::move(context)) {}

void Steering::begin(const StageHeader& first) {
    m_underWay = true;
    m_course.begin(first);
    beginStage();
}

void Steering::end() {
    m_underWay = false;
    m_timer.reset();
}

void Steering::beginStage() {
    const StageHeader stage = m_course.current();
    m_recorder.beginStage(stage);
    m_testbed.startActions(stage, m_context());
    awaitNextStage();
    emit stageBegan(stage);
}

void Steering::awaitNextStage() {
    const Millis wait = std::chrono::ceil<Millis>(std::max(0ns, m_course.endOfCurrent() - m_recorder.elapsed()));
    m_timer = !m_course.hasNext() ? nullptr : m_clock.startTimer(wait, [this, next = m_course.current().index + 1] {
        if (m_testbed.isLoading()) {
            catchUpWith(next);
        }
    });
}

void Steering::catchUpWith(int stage) {
    while (m_underWay && m_course.current().index < stage && m_course.hasNext()) {
        m_course.goOn();
        beginStage();
    }
}

void Steering::skip() {
    if (!m_course.hasNext() && m_course.endOfCurrent() <= m_recorder.elapsed()) {
        return emit declined(tr("No stage is under way."));
    }
    const int number = m_course.current().index + 1;
    if (!m_course.hasNext()) {
        m_testbed.stopLoad();
    } else if (!requireSteerable()) {
        return;
    } else if (!steer([this] { return m_course.skip(m_recorder.elapsed()); })) {
        return emit declined(tr("The stage is about to end anyway."));
    }
    m_recorder.warn(tr("Stage %1 was skipped on request.").arg(number));
}

void Steering::extend(Millis more) {
    if (!requireSteerable()) {
        return;
    }
    if (!steer([&] { return m_course.extend(more, m_recorder.elapsed(), m_experiment); })) {
        return emit declined(tr("The stage is too near its end, or too long, to be extended. Add a stage instead."));
    }
    m_recorder.warn(tr("Stage %1 was extended on request.").arg(m_course.current().index + 1));
}

void Steering::leaveOutAbove(int level) {
    if (steer([&] { return m_course.leaveOutAbove(level, m_recorder.elapsed()); })) {
        m_recorder.warn(tr("The higher levels of the profile were left out because it degraded."));
    }
}

bool Steering::requireSteerable() {
    const auto fixed = std::ranges::find_if(m_experiment.workloads, [this](const WorkloadSpec& workload) {
        return m_course.current().workloadLevels.contains(workload.name) && !workload.traits.extendable;
    });
    if (fixed != m_experiment.workloads.end()) {
        emit declined(tr("`%1` is another program, which was told the stage's length in advance. Add a stage instead.")
                          .arg(fixed->name));
    }
    return fixed == m_experiment.workloads.end();
}

bool Steering::steer(const std::function<bool()>& change) {
    const LoadCourse before = m_course;
    if (!change()) {
        return false;
    }
    m_testbed.replanLoad(m_course.stages());
    m_recorder.retimeStage(m_course.current().timing);
    if (m_course.endOfCurrent() < before.endOfCurrent()) {
        m_recorder.load()->markSkipped();
    }
    m_recorder.changePlan(static_cast<int>(m_course.stages().size() - before.stages().size()),
                          std::chrono::round<Millis>(m_course.end() - before.end()));
    awaitNextStage();
    emit stageRetimed(m_course.current());
    return true;
}

} // namespace kneepoint
