#include "core/analysis/knee.h"

namespace kneepoint {

Knee findKnee(const Curve& curve) {
    QList<Diagnosis> diagnoses;
    Knee knee;
    for (const Diagnosis& diagnosis : diagnose(curve)) {
        if (diagnosis.gapped && diagnosis.healthy()) {
            knee.unjudgedLevels << diagnosis.level;
        } else {
            diagnoses << diagnosis;
        }
    }
    for (qsizetype index = 0; index < diagnoses.size(); ++index) {
        const Diagnosis& here = diagnoses[index];
        const bool isLast = index + 1 == diagnoses.size();
        if (here.healthy()) {
            knee.lastGood = here.level;
            knee.healthyLevels << here.level;
        } else if (!isLast && diagnoses[index + 1].healthy()) {
            knee.noisy << here;
        } else {
            knee.firstBad = here.level;
            knee.symptoms = here.symptoms;
            knee.confirmed = !isLast || here.repeats > 1;
            break;
        }
    }
    return knee;
}

} // namespace kneepoint
