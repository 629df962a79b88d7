#include "core/load/http/agent.h"

#include "core/common/text.h"
#include "core/load/http/redirect.h"
#include "core/load/output.h"
#include "core/load/wire_counts.h"

namespace kneepoint {
namespace {

constexpr int mostRedirects = 10;

} // namespace

Agent::Agent(Transport& transport, const QStringList& hosts, Lane::Completion done)
    : m_lane(transport.addLane([this](const Outcome& outcome, Instant now) { onHopEnded(outcome, now); })),
      m_hosts(hosts), m_done(std::move(done)) {}

void Agent::send(Instant now, WireCounts& wire) {
    m_wire = &wire;
    m_redirects = 0;
    sendHop(now);
}

void Agent::sendHop(Instant now) {
    if (reply.interest.keepsHead) {
        m_typedCookie = request.cookie;
        cookies.addTo(request);
    }
    if (trace::isEnabled()) {
        std::string head;
        request.appendHead(head);
        trace::addMessage(trace::Sent, head, request.wholeBody());
    }
    reply.restart();
    m_lane.send(request, reply, now, *m_wire);
}

void Agent::onHopEnded(const Outcome& outcome, Instant now) {
    if (trace::isEnabled()) {
        reply.trace();
    }
    if (outcome.failure) {
        return m_done(outcome, now);
    }
    cookies.readReply(request, reply.head());
    if (const auto location = reply.location()) {
        const QByteArray address = resolveLink(request.address(), {location->data(), std::ssize(*location)});
        const QString objection = objectionTo(QUrl::fromEncoded(address));
        if (objection.isEmpty()) {
            ++m_redirects;
            request.cookie = m_typedCookie;
            redirect(request, outcome.status, address);
            return sendHop(Clock::now());
        }
        m_wire->recordStatus(outcome.status);
        return m_done({.failure = Cause::Redirect, .detail = objection, .address = outcome.address}, now);
    }
    m_wire->recordStatus(outcome.status);
    m_done(outcome, now);
}

QString Agent::objectionTo(const QUrl& target) const {
    if (!hasScheme(target, {"http", "https"})) {
        return Text::tr("Location is not an http:// or https:// address");
    }
    // The server must not be able to steer load to a host that the user never confirmed.
    if (!m_hosts.contains(target.host())) {
        return Text::tr("%1 is not in `redirect_hosts`").arg(target.host());
    }
    return m_redirects < mostRedirects ? QString() : Text::tr("more than %1 in a row").arg(mostRedirects);
}

Outcome Agent::abandon(Cause why) {
    Outcome outcome{.failure = why, .address = m_lane.address()};
    m_lane.disconnect();
    if (trace::isEnabled()) {
        reply.trace();
    }
    reply.restart();
    return outcome;
}

} // namespace kneepoint
