#pragma once

namespace kneepoint {

/// Speaks the worker protocol on standard input and output for one stage. Returns the exit status.
int runWorker();

} // namespace kneepoint
