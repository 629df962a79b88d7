#include "core/wording/plan_words.h"

#include "core/common/text.h"

namespace kneepoint {

QStringList describeLogins(const Experiment& experiment) {
    const int highest = std::ranges::max(experiment.levels + QList{experiment.search.value_or(SearchSpec()).to});
    QStringList sentences;
    for (const WorkloadSpec& workload : experiment.workloads) {
        if (const WorkloadTraits& traits = workload.traits; traits.loginSteps > 0) {
            const int users = traits.usersAtFirst(workload.fixedLevel.value_or(highest));
            sentences << Text::tr("`%1` logs in before each stage. Users: up to %2. Requests for that: %3.")
                             .arg(workload.name, QString::number(users),
                                  QString::number(qint64{users} * traits.loginSteps));
        }
    }
    return sentences;
}

} // namespace kneepoint
