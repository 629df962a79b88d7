#pragma once

#include "core/sizing/sizing_request.h"

namespace kneepoint {

struct MachineList {
    QList<Machine> machines{};
    /// As far as the price's heading or cells say.
    QString currency{};
    std::optional<Period> period{};
};

/// Reads a CSV file with a row for each machine, such as a provider's price list. Throws InputError.
MachineList readMachineList(const QString& path);

} // namespace kneepoint
