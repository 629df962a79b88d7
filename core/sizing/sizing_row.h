#pragma once

#include "core/sizing/sizing.h"

namespace kneepoint {

/// What a machine carries, by all that `sizing` has learnt from its runs.
SizingRow sizeRow(const Sizing& sizing, const Machine& machine);

/// Whether instances on one machine would each bring a limit of their own. They would share a disk or a link.
bool mayShareMachines(const Sizing& sizing);

/// The test that was last made with the cores that the machine has free.
std::optional<Verification> verificationOf(const Sizing& sizing, const Machine& machine);

/// A rate that is this near to the promise has met it, since no stage delivers exactly what it offers.
constexpr double promiseTolerance = 1.02;

/// Empty unless there are several tiers and the bottleneck lies in one of them.
QString tierOfBottleneck(const Sizing& sizing);

} // namespace kneepoint
