#pragma once

#include "core/experiment/field.h"

namespace kneepoint {

constexpr auto workerContainer = "worker";

/// A Job of `pods` pods that each wait for one connection. It holds nothing of the experiment but `[remote]`.
QJsonObject jobManifest(const QString& name, int pods, const Settings& remote, Millis deadline);

/// What keeps a pod from running, as Kubernetes tells it.
struct PodObstacle {
    QString reason{};
    /// Waiting will not remove it. An autoscaler may still bring a node for a pod that is unschedulable.
    bool lasting = false;
};
/// Nothing once it runs.
std::optional<PodObstacle> obstacleOf(const QJsonValue& pod);

} // namespace kneepoint
