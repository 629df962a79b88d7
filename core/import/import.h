#pragma once

#include "core/common/error.h"
#include "core/experiment/run_record.h"
#include "core/metrics/run_seconds.h"

namespace kneepoint {

struct Imported {
    RunRecord run{};
    RunSeconds seconds{};
    /// Where one file's load rose: the same, cut into stages.
    std::shared_ptr<Imported> ramp{};
};

/// Is told the share that has been read, from 0 to 1, and returns false to give up.
using ImportProgress = std::function<bool(double)>;

struct ImportOptions {
    /// One for each file of load results, instead of the level that it states.
    QList<int> levels{};
    ImportProgress progress{};
};

/// Asking again with `levels` would mend it.
class UnknownLevels : public InputError {
public:
    using InputError::InputError;
};

/// Tells the formats apart by content. Several files of one level each become the stages of one run, and logs of
/// `docker stats` among them give those stages their CPU, in order. Throws InputError with the file and the cause.
Imported importFiles(const QStringList& paths, const ImportOptions& options = {});

} // namespace kneepoint
