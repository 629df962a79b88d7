#pragma once

#include "core/analysis/knee.h"

namespace kneepoint {

struct StepSlowdown {
    QString workload;
    QString step;
    Metric metric;
    double fromMs = 0;
    double toMs = 0;
};

/// The stages of one workload, under its name in their run.
struct WorkloadStages {
    QString workload;
    QList<AssessedStage> stages;
};

/// The steps that slowed, if all the others kept their pace. Otherwise there are none.
QList<StepSlowdown> loneSlowdowns(const QStringList& steps, const WorkloadStages& before, const WorkloadStages& after);

/// The same within a run: at its knee, or else at its highest level, against the healthy levels below.
QList<StepSlowdown> loneSlowdowns(const Curve& curve, const Knee& knee);

} // namespace kneepoint
