#pragma once

#include "core/load/media/stream_receiver.h"
#include "core/load/webrtc/client_network.h"

namespace kneepoint::webrtc {

/// What the participants on each client network experienced, beside what the server delivered to them all.
class NetworkCounts {
public:
    /// `profile` must outlive it.
    NetworkCounts(const QList<ClientNetwork>& networks, const LoadProfile& profile);

    /// Null in a workload without client networks.
    [[nodiscard]] MediaTotals* totalsOf(int network);
    /// Adds `counts` as that network's own.
    void addAs(int network, const Tally& counts, Tally& into) const;
    /// Adds them as the whole workload's too.
    void addToBoth(int network, const Tally& counts, Tally& into) const;

    void setOrigin(Nanos origin);
    void moveTo(Frame& frame);

private:
    QStringList m_names;
    std::deque<MediaTotals> m_totals;
};

} // namespace kneepoint::webrtc
