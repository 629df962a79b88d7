#pragma once

namespace kneepoint {
class Runner;
struct RunRequest;
} // namespace kneepoint

namespace kneepoint::cli {

/// Prints a line on standard error as each stage begins and ends, each warning, and why the run ended if it
/// did not finish. A trial prints none of these.
void reportProgress(const Runner* runner, const RunRequest& request);

} // namespace kneepoint::cli
