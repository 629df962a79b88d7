#pragma once

#include "tests/support/workspace.h"

namespace kneepoint::test {

/// A real media server. It must be started in a private network; see `enterPrivateNetwork`.
class Sfu {
public:
    enum class Kind { Janus, LiveKit };

    static constexpr auto secret = "planted-secret-of-more-than-32-characters";

    explicit Sfu(Kind kind);

    /// Janus is installed for the tests. LiveKit's programs are used if they are on PATH.
    static bool isOnPath(const QString& program);

    /// The lines of a workload of this kind, `webrtc` or `lk`. Its secret is `${env:SFU_SECRET}`.
    [[nodiscard]] QString workload(const QString& kind = "webrtc") const;
    [[nodiscard]] QString url() const;
    /// A probe named "metrics"; LiveKit only.
    [[nodiscard]] QString metricsProbe() const;
    [[nodiscard]] qint64 pid() const { return m_process.processId(); }
    void kill();

private:
    void startJanus();
    void startLiveKit();

    Kind m_kind;
    Workspace m_files;
    int m_port = 0;
    int m_metricsPort = 0;
    ChildProcess m_process;
};

} // namespace kneepoint::test
