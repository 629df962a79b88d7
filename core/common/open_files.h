#pragma once

namespace kneepoint {

/// Enough for the window, or for a run with a few workers and probes.
constexpr int usualSpareFiles = 64;

/// Raises the soft limit on open files as far as the hard one allows. The usual 1,024 would cap a worker near 1,000
/// connections.
void raiseOpenFileLimit();

/// Whether that many more files may be opened. Qt aborts the process when it cannot get one for a new thread, so this
/// has to be asked before the work starts.
bool hasSpareFiles(int count = usualSpareFiles);

/// Throws an Error that names the limit unless that many more files may be opened.
void requireSpareFiles(int count = usualSpareFiles);

} // namespace kneepoint
