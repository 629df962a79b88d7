#pragma once

#include "core/probes/containers/usage_meter.h"

#include <QJsonArray>

namespace kneepoint {

/// One container of a pod that has not ended, as the API server tells of it.
struct PodContainer {
    QString pod{};
    QString container{};
    QString node{};
    /// Its name among the replicas, its life and its limits.
    Usage usage{};
    bool running = false;
    /// Of the pod.
    bool ready = false;
    bool leaving = false;
    int restarts = 0;
    bool wasOomKilled = false;
};

/// Sidecars too, unless `only` names one container.
QList<PodContainer> containersIn(const QJsonArray& pods, const QString& only);

/// "250m", "1.5" or "512Mi" in cores or bytes.
Usage::Amount quantityOf(const QString& text);

/// A container's counters in a kubelet's /metrics/resource.
std::optional<Usage> usageInResourceMetrics(const QString& metrics, const QString& nameSpace,
                                            const PodContainer& container);

} // namespace kneepoint
