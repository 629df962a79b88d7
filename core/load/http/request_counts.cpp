#include "core/load/http/request_counts.h"

namespace kneepoint {

void RequestCounts::record(const Outcome& outcome, Nanos latency, const QList<int>& expectedStatuses) {
    if (outcome.failure) {
        ++m_failures[*outcome.failure];
        if (!outcome.detail.isEmpty()) {
            m_details[*outcome.failure] = outcome.detail;
        }
        m_failedLatency.record(latency);
        return;
    }
    const bool is2xx = outcome.status / 100 == 2;
    const bool statusAccepted = expectedStatuses.isEmpty() ? is2xx : expectedStatuses.contains(outcome.status);
    const bool checksPassed = outcome.bodyMatched && (statusAccepted || expectedStatuses.isEmpty());
    ++m_replies;
    m_bytes += outcome.bodyBytes;
    m_non2xx += is2xx ? 0 : 1;
    m_failedChecks += checksPassed ? 0 : 1;
    if (!statusAccepted) {
        m_unexpectedStatus = outcome.status;
    }
    (statusAccepted && checksPassed ? m_latency : m_failedLatency).record(latency);
}

void RequestCounts::moveTo(Tally& tally, QMap<QString, QString>& details) {
    tally.add(counter::requests, m_latency.count() + m_failedLatency.count());
    tally.add(counter::succeeded, m_latency.count());
    tally.add(counter::replies, m_replies);
    tally.add(counter::non2xx, m_non2xx);
    tally.add(counter::failedChecks, m_failedChecks);
    tally.add(counter::queued, m_queued);
    tally.add(counter::bytesReceived, m_bytes);
    tally.add(counter::bytesSent, m_bytesSent);
    tally.add(counter::serviceMicros, m_service / 1us);
    tally.add(histogram::latency, m_latency);
    tally.add(histogram::failedLatency, m_failedLatency);
    for (const auto& [cause, count] : m_failures.asKeyValueRange()) {
        tally.failures[causeName(cause)] += count;
    }
    for (const auto& [cause, detail] : m_details.asKeyValueRange()) {
        details[causeName(cause)] = detail;
    }
    if (m_unexpectedStatus) {
        details[statusDetail] = QString::number(*m_unexpectedStatus);
    }
    *this = {};
}

} // namespace kneepoint
