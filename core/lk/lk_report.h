#pragma once

#include "core/common/time.h"
#include "core/metrics/frame.h"

#include <QJsonObject>

/// The output of LiveKit's `lk load-test`, from v0.7 to v2.18. What it does not say stays empty.
namespace kneepoint::lk {

struct Delivery {
    std::optional<double> bitsPerSecond;
    /// lk calls these lost packets, but they count the frames that its reassembler threw away.
    std::optional<qint64> discarded;
    std::optional<double> discardedPercent;
    /// Only before v1.2.
    std::optional<double> latencyMs;
};

struct TrackRow {
    QString tester;
    QString track;
    QString kind;
    qint64 packets = 0;
    Delivery delivery;
};

struct SummaryRow {
    QString tester;
    qint64 tracks = 0;
    /// Every track that was published, whether or not the layout shows it.
    qint64 tracksPublished = 0;
    Delivery delivery;
    std::optional<double> meanBitsPerSecond;
    QString error;
};

struct Plan {
    int videoPublishers = 0;
    int audioPublishers = 0;
    int subscribers = 0;
    QString room;

    [[nodiscard]] int people() const { return std::max(videoPublishers, audioPublishers) + subscribers; }
};

struct Report {
    std::optional<Plan> plan;
    int tracksPublished = 0;
    /// Set once every tester has connected or given up.
    std::optional<Millis> hold;
    /// By tester. Publishers fail in progress lines only.
    QMap<QString, QString> errors;
    QList<TrackRow> tracks;
    QList<SummaryRow> subscribers;
    std::optional<SummaryRow> total;
    /// The track table names a tester only on its first row.
    QString currentTester;

    /// Takes the output line by line, and ignores what it does not know.
    void readLine(QString line);

    [[nodiscard]] bool isEmpty() const { return !plan && tracks.isEmpty() && subscribers.isEmpty() && !total; }
    /// Whether the summary has a row for every subscriber.
    [[nodiscard]] bool hasEverySubscriber() const;
    /// Empty if the output does not show it.
    [[nodiscard]] std::optional<qint64> failedSubscribers() const;
    [[nodiscard]] QJsonObject toJson() const;

    /// Adds the testers that failed, by cause.
    void addFailuresTo(Frame& frame) const;
    /// Adds what the final tables say. lk counts a track that ever arrived, so one with too few packets for `held` is
    /// taken off again.
    void addTotalsTo(Frame& frame, Seconds held = 0s) const;
};

} // namespace kneepoint::lk
