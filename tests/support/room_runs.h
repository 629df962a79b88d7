#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint::test {

/// For one room, written as in `--room-size`, on a server to which a published packet costs three forwarded ones.
double coresFor(const QString& room);

/// Three healthy levels of such rooms on that server, which uses 0.1 cores at rest.
RunRecord runOfRooms(const QString& room, qint64 id);

} // namespace kneepoint::test
