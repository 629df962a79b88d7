#pragma once

#include "core/sizing/sizing.h"

namespace kneepoint {

/// Rounds down, with a margin that keeps a quotient such as 1.2 / 0.006 at 200.
double wholePart(double value);

/// Works out what a machine carries, from everything that `sizing` has learnt from its runs.
SizingRow sizeRow(const Sizing& sizing, const Machine& machine);

/// Whether several instances on one machine would each add capacity. They would not if a disk, a link or a database is
/// the bottleneck.
bool mayShareMachines(const Sizing& sizing);

/// Returns the latest verification that ran with as many cores as the machine has free.
std::optional<Verification> verificationOf(const Sizing& sizing, const Machine& machine);

/// A verified rate within this factor of a row's estimate confirms it, since no stage delivers exactly what is offered.
constexpr double promiseTolerance = 1.02;

} // namespace kneepoint
