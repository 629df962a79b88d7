#include "core/metrics/causes.h"

#include "core/common/text.h"

#include <cerrno>

namespace kneepoint {

Cause causeOfErrno(int error) {
    switch (error) {
    case ECONNREFUSED:
        return Cause::Refused;
    case EHOSTUNREACH:
    case ENETUNREACH:
        return Cause::Unreachable;
    case ECONNRESET:
    case ECONNABORTED:
    case EPIPE:
        return Cause::Closed;
    case ETIMEDOUT:
        return Cause::Timeout;
    case EMFILE:
    case ENFILE:
        return Cause::OutOfFiles;
    case EADDRNOTAVAIL:
    case EADDRINUSE:
        return Cause::OutOfPorts;
    case EAGAIN:
    case ENOBUFS:
        return Cause::SendBuffer;
    default:
        return Cause::Other;
    }
}

QString describeCause(const QString& name) {
    const auto cause = causeName.parse(name);
    if (!cause) {
        return name;
    }
    switch (*cause) {
    case Cause::Refused:
        return Text::tr("connection refused");
    case Cause::Unreachable:
        return Text::tr("server unreachable");
    case Cause::Dns:
        return Text::tr("host name not found");
    case Cause::Tls:
        return Text::tr("TLS handshake failed");
    case Cause::Closed:
        return Text::tr("connection closed before a whole reply");
    case Cause::Timeout:
        return Text::tr("timed out");
    case Cause::Protocol:
        return Text::tr("malformed reply");
    case Cause::Redirect:
        return Text::tr("redirect not followed");
    case Cause::Unsent:
        return Text::tr("due but never sent");
    case Cause::Unanswered:
        return Text::tr("unanswered at the end");
    case Cause::Unauthorized:
        return Text::tr("the server refused the credentials");
    case Cause::Rejected:
        return Text::tr("the server turned the request down");
    case Cause::Signalling:
        return Text::tr("signalling failed");
    case Cause::Ice:
        return Text::tr("ICE found no UDP path to the server");
    case Cause::IceTcp:
        return Text::tr("ICE found no TCP path to the server");
    case Cause::Relay:
        return Text::tr("the TURN server did not relay");
    case Cause::Dtls:
        return Text::tr("DTLS handshake failed");
    case Cause::Disconnected:
        return Text::tr("the server dropped the connection");
    case Cause::Reset:
        return Text::tr("connection reset");
    case Cause::TooLarge:
        return Text::tr("message too large");
    case Cause::Silent:
        return Text::tr("no heartbeat in time");
    case Cause::Script:
        return Text::tr("the script failed");
    case Cause::OutOfMemory:
        return Text::tr("the generator's buffers for unfinished messages were full");
    case Cause::OutOfFiles:
        return Text::tr("the generator ran out of open files");
    case Cause::OutOfPorts:
        return Text::tr("the generator ran out of local ports");
    case Cause::SendBuffer:
        return Text::tr("the generator's send buffer was full");
    case Cause::OutOfData:
        return Text::tr("every row of a data file had been used");
    case Cause::Other:
        break;
    }
    return Text::tr("network error");
}

QString remedyFor(Cause cause) {
    switch (cause) {
    case Cause::Refused:
        return Text::tr("Check that the server is running and listens on that port.");
    case Cause::Tls:
        return Text::tr("For a private certificate set `ca_file`. A server may also need its name in `url`, with its "
                        "address in `resolve`, or a `client_cert`.");
    case Cause::Unauthorized:
        return Text::tr("Check `api_key` and `api_secret`, or the tokens.");
    case Cause::Ice:
        return Text::tr("Check that no firewall blocks the server's UDP ports, and that it announces an address that "
                        "can be reached.");
    case Cause::IceTcp:
        return Text::tr("Turn on ICE over TCP: `rtc.tcp_port` in LiveKit, `ice_tcp` in Janus.");
    case Cause::Relay:
        return Text::tr("Check `turn_url`, its credentials, and that it may relay to the server's address.");
    case Cause::Rejected:
    case Cause::Signalling:
    case Cause::Dtls:
    case Cause::Disconnected:
        return Text::tr("Check `server` and `url`, and see the server's log.");
    case Cause::OutOfFiles:
        return Text::tr("Raise the hard limit on open files (`ulimit -Hn`), or add workers.");
    case Cause::OutOfPorts:
        return Text::tr("Widen `net.ipv4.ip_local_port_range`, or use fewer connections.");
    case Cause::SendBuffer:
        return Text::tr("Raise `net.core.wmem_max`, or use a faster link.");
    case Cause::OutOfMemory:
        return Text::tr("Add workers, or lower `max_message_kib`.");
    case Cause::OutOfData:
        return Text::tr("Add rows to the file whose `order` is \"unique\", or choose another order.");
    default:
        return Text::tr("Check the workload's address, and that the server is running.");
    }
}

bool isGeneratorLimit(Cause cause) {
    return cause == Cause::OutOfFiles || cause == Cause::OutOfPorts || cause == Cause::SendBuffer ||
           cause == Cause::OutOfMemory || cause == Cause::OutOfData;
}

bool isConnectFailure(Cause cause) {
    return cause == Cause::Refused || cause == Cause::Unreachable || cause == Cause::Dns || cause == Cause::Tls ||
           (cause >= Cause::Unauthorized && cause <= Cause::Disconnected) || isGeneratorLimit(cause);
}

} // namespace kneepoint
