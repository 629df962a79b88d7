#pragma once

#include "core/import/import.h"

namespace kneepoint {

struct IterationCounts {
    double run = 0;
    double dropped = 0;
    double meanSeconds = 0;
    /// k6 counts the users who are busy at the moment, once a second.
    std::optional<double> busiestUsers{};
    std::optional<double> fewestUsers{};
    double readyUsers = 0;
    /// Whether the test kept a rate. It is empty unless the file shows that.
    std::optional<bool> keptRate{};
};

/// Whether the file says that the test kept a rate, or its users suggest so.
bool keptARate(const IterationCounts& counts);

/// Gives a test of k6 its level, which is a rate or a number of users, and tells of the iterations that it dropped.
void setK6Load(Imported& test, const IterationCounts& counts);

/// A threshold of the script, as a check of the stage.
Check k6Threshold(const QString& metric, const QString& rule, bool met);

} // namespace kneepoint
