#pragma once

#include "core/probes/containers/usage_meter.h"

#include <QSet>

#include <functional>

namespace kneepoint {

/// One group in either version of the hierarchy.
class Cgroup {
public:
    static constexpr auto usualMount = "/sys/fs/cgroup";

    Cgroup(QString mount, QString path);
    /// The group that a process is in for that controller.
    static Cgroup of(int pid, const QString& controller);

    [[nodiscard]] QString file(const QString& controller, const QString& name) const;
    [[nodiscard]] Usage usage() const;
    [[nodiscard]] QSet<int> processes() const;

    /// The group's limit on "cpu" or "memory", with the counters of the group, at or above it, that sets that limit.
    /// Empty if there is none, or if it also binds `other`.
    [[nodiscard]] std::optional<Usage> limitApartFrom(const Cgroup& other, const QString& controller) const;

private:
    [[nodiscard]] QString folder(const QString& controller, const QString& path) const;
    [[nodiscard]] Usage::Amount coresInSet(const QString& path) const;
    [[nodiscard]] Usage::Amount ownLimit(const QString& controller, const QString& path) const;
    /// A limit on a group above holds for this one too. Gives the limit and the path of the group that sets it.
    [[nodiscard]] std::pair<Usage::Amount, QString> tightest(const QString& controller) const;

    QString m_mount;
    QString m_path;
    bool m_unified;
};

} // namespace kneepoint
