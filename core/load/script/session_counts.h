#pragma once

#include "core/load/http/request_counts.h"
#include "core/load/websocket/web_socket.h"

namespace kneepoint {

/// One phase's counts since the last frame, for workloads whose users keep state.
struct SessionCounts {
    /// Of a step, or of a whole journey.
    void passStep(const SeriesKey& key, Nanos time) { times[key].record(time); }
    void failStep(const SeriesKey& key, const QString& why);
    /// For an exchange whose checks are all in the outcome. Returns whether it passed.
    bool recordStep(const SeriesKey& key, const Outcome& outcome, Nanos time);
    bool recordRequest(const Outcome& outcome, Nanos time, bool timed, const QList<int>& expectedStatuses = {});
    void recordEvent(qsizetype bytes) {
        ++events;
        bytesReceived += bytes;
    }
    void recordSilence(std::optional<Nanos> gap) { longestSilence = std::max(longestSilence, gap); }
    void recordClose(int code);
    /// For what is not counted as a request of its own.
    void recordFailure(const ConnectionEnd& ending);

    /// Adds the counts to a frame's tally and starts again from zero.
    void moveTo(Tally& tally, QMap<QString, QString>& frameDetails);

    RequestCounts requests;
    qint64 events = 0;
    qint64 bytesReceived = 0;
    qint64 bytesSent = 0;
    qint64 messagesSent = 0;
    qint64 heartbeats = 0;
    std::optional<Nanos> longestSilence;
    QMap<SeriesKey, Histogram> times;
    /// What is too rare to need a member.
    Tally rest;
    QMap<QString, QString> details;
};

/// A connection that did not come about, or broke under an exchange, as a request's outcome.
Outcome outcomeOf(const ConnectionEnd& ending);

} // namespace kneepoint
