#pragma once

namespace kneepoint {
class Runner;
} // namespace kneepoint

namespace kneepoint::cli {

/// Prints a line on standard error as each stage begins and ends, and each warning.
void reportProgress(Runner& runner);

} // namespace kneepoint::cli
