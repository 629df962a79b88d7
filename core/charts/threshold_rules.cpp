#include "core/charts/threshold_rules.h"

#include "core/common/text.h"
#include "core/wording/figure_words.h"

namespace kneepoint {

QList<ChartRule> rulesOf(const Threshold& threshold, bool namesWorkload, Ink ink) {
    const QString subject = describeSubject(threshold, namesWorkload).remove('`');
    QList<ChartRule> rules;
    if (threshold.max) {
        rules.append({*threshold.max, {Text::tr("%1 ≤ %2"), subject, threshold.max}, ink});
    }
    if (threshold.min) {
        rules.append({*threshold.min, {Text::tr("%1 ≥ %2"), subject, threshold.min}, ink});
    }
    return rules;
}

} // namespace kneepoint
