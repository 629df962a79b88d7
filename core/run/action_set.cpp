#include "core/run/action_set.h"

#include "core/run/hook_run.h"

namespace kneepoint {

void ActionSet::schedule(const StageHeader& stage, const QMap<QString, QString>& context) {
    for (const Action& action : m_experiment.actions) {
        if (!action.isDueIn(stage)) {
            continue;
        }
        QTimer::singleShot(stage.timing.warmup + action.at, Qt::PreciseTimer, this, [this, action, context] {
            if (m_over) {
                return;
            }
            HookRun* run =
                m_running.emplace_back(new HookRun(action.name, action.command, m_experiment, context, this));
            connect(
                run, &HookRun::ended, this,
                [this, run](const Event& outcome) {
                    m_running.removeOne(run);
                    emit happened(outcome);
                    reportIfFinished();
                },
                Qt::QueuedConnection);
            const Nanos now = Clock::now().time_since_epoch();
            run->start();
            emit happened({.kind = Event::Kind::Action, .at = now, .subject = action.name});
        });
    }
}

void ActionSet::finish(std::function<void()> then) {
    m_over = true;
    m_then = std::move(then);
    reportIfFinished();
}

void ActionSet::cancel() {
    m_over = true;
    std::ranges::for_each(m_running, &HookRun::cancel);
}

void ActionSet::reportIfFinished() {
    if (m_then && m_running.isEmpty()) {
        std::exchange(m_then, {})();
    }
}

} // namespace kneepoint
