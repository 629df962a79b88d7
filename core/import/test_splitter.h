#pragma once

#include "core/import/request_log.h"
#include <list>

namespace kneepoint {

/// Tells apart the tests that were appended to one log, by the pauses between them. docs/import.md gives the rule.
class TestSplitter {
public:
    /// The log for something that was under way between these times, which are since the epoch.
    RequestLog& during(Millis begin, Millis end);
    /// The log that was used last, for something that is no sign of activity.
    RequestLog& current();
    void merge(const TestSplitter& other);

    /// Of all tests together, without their latencies' histogram.
    [[nodiscard]] RequestTotals totals() const;
    /// In the order of time. There is one, which may be empty, even if there are no requests.
    std::list<RequestLog> takeTests();

private:
    struct Stretch {
        Millis begin;
        Millis end;
        RequestLog log{};
    };

    /// Joins neighbours in time, except where `areApart` holds.
    void join(const std::function<bool(const Stretch&, const Stretch&)>& areApart);
    void joinAcrossShortPauses();

    /// The one that was used last is in front.
    std::list<Stretch> m_stretches;
    Millis m_shortestPause = 10s;
    RequestLog m_beforeActivity;
};

} // namespace kneepoint
