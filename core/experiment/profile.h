#pragma once

#include "core/experiment/field.h"
#include "core/metrics/stage_result.h"

namespace kneepoint {

/// One entry of `stages.profile`. The level gets there during the ramp, and then stays for the duration.
struct ProfileEntry {
    int level = 0;
    Millis duration{0};
    Millis ramp{0};
    bool reconnects = false;
};

Field profileField();

/// An entry with neither a duration nor a ramp lasts as long as the table's `duration`.
QList<ProfileEntry> profileIn(const Settings& stages);

/// The stages of one pass, without their workloads. A short ramp is its stage's warm-up, and a long one that rises is
/// cut into slices. `warmup` comes before the first stage, unless that is a slice.
QList<StageHeader> stagesOf(const QList<ProfileEntry>& profile, Millis warmup);

/// How many slices a ramp of that many ticks is cut into, so that each has a level of its own.
int countSlices(qint64 ticks, double rise);

/// For the stages that refine or verify the run of a profile, unless the file gives a duration.
constexpr Millis durationBesideProfile = 10s;
/// A ramp this long is worth cutting.
constexpr Millis shortestSlicedRamp = 10s;

} // namespace kneepoint
