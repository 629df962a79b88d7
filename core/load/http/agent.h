#pragma once

#include "core/load/http/cookie_jar.h"
#include "core/load/http/transport.h"

namespace kneepoint {

/// One user's HTTP client. It adds cookies and redirects to a lane, so that they work alike on every transport.
class Agent {
public:
    /// A redirect may lead only to `hosts`, which must outlive the agent.
    Agent(Transport& transport, const QStringList& hosts, Lane::Completion done);
    Q_DISABLE_COPY_MOVE(Agent)
    ~Agent() = default;

    /// Sends `request`. If the reply's head is kept, cookies and redirects change the request, and it has to be filled
    /// anew for the next time.
    void send(Instant now, WireCounts& wire);
    /// Gives up the request under way without a completion, and gives its outcome.
    Outcome abandon(Cause why);
    void disconnect() { m_lane.disconnect(); }

    Request request;
    Reply reply;
    CookieJar cookies;

private:
    void sendHop(Instant now);
    void onHopEnded(const Outcome& outcome, Instant now);
    /// Empty if the redirect may be followed.
    [[nodiscard]] QString objectionTo(const QUrl& target) const;

    Lane& m_lane;
    const QStringList& m_hosts;
    Lane::Completion m_done;
    WireCounts* m_wire = nullptr;
    std::string m_typedCookie;
    int m_redirects = 0;
};

} // namespace kneepoint
