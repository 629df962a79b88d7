#include "core/load/webrtc/network_counts.h"

namespace kneepoint::webrtc {

NetworkCounts::NetworkCounts(const QList<ClientNetwork>& networks, const LoadProfile& profile) {
    for (const ClientNetwork& network : networks) {
        if (!network.name.isEmpty()) {
            m_names << network.name;
            m_totals.emplace_back(profile);
        }
    }
}

MediaTotals* NetworkCounts::totalsOf(int network) {
    return m_totals.empty() ? nullptr : &m_totals[static_cast<std::size_t>(network)];
}

void NetworkCounts::addAs(int network, const Tally& counts, Tally& into) const {
    if (m_names.isEmpty()) {
        return;
    }
    const SeriesKey label(SeriesLabel::Network, m_names[network], network);
    for (const auto& [key, count] : counts.counters.asKeyValueRange()) {
        into.add(label.named(key.name), count);
    }
    for (const auto& [key, times] : counts.histograms.asKeyValueRange()) {
        into.add(label.named(key.name), times);
    }
}

void NetworkCounts::addToBoth(int network, const Tally& counts, Tally& into) const {
    into.merge(counts);
    addAs(network, counts, into);
}

void NetworkCounts::setOrigin(Nanos origin) {
    for (MediaTotals& totals : m_totals) {
        totals.setOrigin(origin);
    }
}

void NetworkCounts::moveTo(Frame& frame) {
    for (int network = 0; MediaTotals & totals : m_totals) {
        Frame own;
        own.leg = frame.leg;
        own.last = frame.last;
        totals.moveTo(own);
        addAs(network, own.warmup, frame.warmup);
        addAs(network, own.measured, frame.measured);
        for (const auto& [leg, counts] : std::as_const(own.earlier).asKeyValueRange()) {
            addAs(network, counts, frame.earlier[leg]);
        }
        ++network;
    }
}

} // namespace kneepoint::webrtc
