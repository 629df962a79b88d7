#pragma once

#include <QStringList>

namespace kneepoint::test {

/// A cgroup of our own, in either version of the hierarchy. It takes root, and must outlive its processes.
class Confinement {
public:
    static bool isAvailable();

    Confinement();
    Q_DISABLE_COPY_MOVE(Confinement)
    ~Confinement();

    /// With all of its descendants.
    void add(qint64 pid) const;
    void limitCpu(double cores) const;
    void limitMemory(int mib) const;
    /// Of the disk that holds `path`. Throws Error where that cannot be done.
    void limitReads(const QString& path, int perSecond) const;

    /// TOML for a probe named "server".
    [[nodiscard]] QString probe() const;

private:
    [[nodiscard]] QString folder(const QString& controller) const;
    void set(const QString& controller, const QString& file, const QString& value) const;

    QString m_name;
    bool m_unified;
    QStringList m_controllers;
};

} // namespace kneepoint::test
