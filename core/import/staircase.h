#pragma once

#include "core/common/time.h"

#include <QList>

namespace kneepoint {

/// A stretch of a log in which the number of users stayed the same. The ends are indices of ticks.
struct Stair {
    qsizetype begin = 0;
    qsizetype end = 0;
};

/// Returns the rising steps of a log that has those users in each tick, or none unless it is mostly such steps.
QList<Stair> findStairs(const QList<double>& users, Millis tickLength);

} // namespace kneepoint
