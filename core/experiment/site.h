#pragma once

#include <QString>

namespace kneepoint {

/// Where workers or a probe run.
struct Site {
    enum class Kind { Local, Ssh, Kubernetes };

    Kind kind = Kind::Local;
    /// The host as `ssh` knows it, or the namespace.
    QString name{};

    /// Reads "local", "ssh:HOST" or "kubernetes:NAMESPACE". Throws InputError.
    static Site parse(const QString& text);
    [[nodiscard]] QString text() const;
    [[nodiscard]] bool isLocal() const { return kind == Kind::Local; }
    bool operator==(const Site&) const = default;
};

} // namespace kneepoint
