#include "core/common/text.h"
#include "core/load/alarm.h"
#include "core/load/http/curl_loop.h"
#include "core/load/http/transport.h"
#include "core/load/wire_counts.h"

#include <QFile>

#include <deque>

namespace kneepoint {
namespace {

/// A shorter body is sent together with the headers, so its progress need not be tracked.
constexpr qsizetype longUpload = 60'000;

Cause causeOf(CURLcode result, int systemError) {
    switch (result) {
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
        return Cause::Dns;
    case CURLE_COULDNT_CONNECT:
        return causeOfErrno(systemError);
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_SSL_CERTPROBLEM:
        return Cause::Tls;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2_STREAM:
        return Cause::Closed;
    case CURLE_WEIRD_SERVER_REPLY:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_HTTP2:
        return Cause::Protocol;
    case CURLE_OPERATION_TIMEDOUT:
        return Cause::Timeout;
    default:
        return Cause::Other;
    }
}

using CurlList = std::unique_ptr<curl_slist, decltype([](curl_slist* list) { curl_slist_free_all(list); })>;

void appendLine(CurlList& list, const std::string& line) {
    list.reset(curl_slist_append(list.release(), line.c_str()));
}

/// Each lane has one libcurl handle with its own connection cache, so that users never share a connection.
class CurlLane final : public Lane {
public:
    CurlLane(boost::asio::io_context& io, CurlLoop& loop, Servers& servers, Completion completion)
        : m_loop(loop), m_servers(servers), m_completion(std::move(completion)), m_patience(io) {
        const Route& route = servers.route;
        renewConnections();
        set(CURLOPT_PRIVATE, this);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_ERRORBUFFER, m_errorText.data());
        setCallback(CURLOPT_WRITEFUNCTION, CURLOPT_WRITEDATA, &CurlLane::onBody);
        setCallback(CURLOPT_HEADERFUNCTION, CURLOPT_HEADERDATA, &CurlLane::onHeader);
        setCallback(CURLOPT_PREREQFUNCTION, CURLOPT_PREREQDATA, &CurlLane::onRequest);
        setCallback(CURLOPT_OPENSOCKETFUNCTION, CURLOPT_OPENSOCKETDATA, &CurlLane::openSocket);
        setCallback(CURLOPT_SSL_CTX_FUNCTION, CURLOPT_SSL_CTX_DATA, &CurlLane::onHandshake);
        setCallback(CURLOPT_XFERINFOFUNCTION, CURLOPT_XFERINFODATA, &CurlLane::onProgress);
        set(CURLOPT_PATH_AS_IS, 1L);
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
        // Both proxy options are set even when empty, so that the environment's proxy settings never apply.
        set(CURLOPT_PROXY, route.proxy.toUtf8().constData());
        set(CURLOPT_NOPROXY, "");
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_DNS_CACHE_TIMEOUT, -1L);
        // The workload has its own timeouts.
        set(CURLOPT_CONNECTTIMEOUT_MS, long{Millis(24h).count()});
        set(CURLOPT_SSL_VERIFYPEER, route.verifyTls ? 1L : 0L);
        set(CURLOPT_SSL_VERIFYHOST, route.verifyTls ? 2L : 0L);
        set(CURLOPT_SSL_SESSIONID_CACHE, 0L);
        // Without a folder of certificates libcurl parses the bundle once, not for every connection.
        set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
        for (const auto& [option, path] : {std::pair{CURLOPT_CAINFO, route.caFile},
                                           {CURLOPT_SSLCERT, route.clientCertificate},
                                           {CURLOPT_SSLKEY, route.clientKey}}) {
            if (!path.isEmpty()) {
                set(option, QFile::encodeName(path).constData());
            }
        }
    }

    static CurlLane& of(CURL* handle) {
        CurlLane* lane = nullptr;
        curl_easy_getinfo(handle, CURLINFO_PRIVATE, &lane);
        return *lane;
    }

    void send(const Request& request, Reply& reply, Instant /*now*/, WireCounts& wire) override {
        m_request = &request;
        m_reply = &reply;
        m_wire = &wire;
        m_retried = false;
        m_link = &m_links[request.origin];
        m_body = request.wholeBody();
        set(CURLOPT_URL, request.address().c_str());
        set(CURLOPT_HTTPGET, 1L);
        if (request.sendsBody()) {
            set(CURLOPT_POSTFIELDSIZE, static_cast<long>(m_body.size()));
            set(CURLOPT_POSTFIELDS, m_body.constData());
        }
        set(CURLOPT_NOPROGRESS, m_body.size() < longUpload ? 1L : 0L);
        if (request.method == "HEAD") {
            set(CURLOPT_NOBODY, 1L);
        }
        const bool implied = request.method == "HEAD" || request.method == (request.sendsBody() ? "POST" : "GET");
        set(CURLOPT_CUSTOMREQUEST, implied ? nullptr : request.method.c_str());
        setHeaders();
        begin();
    }

    [[nodiscard]] const SeriesKey* address() const override {
        return m_link != nullptr && m_link->choice ? m_link->choice->key() : nullptr;
    }

    void disconnect() override {
        m_patience.cancel();
        m_loop.remove(m_handle.get());
        m_link = nullptr;
        m_links.clear();
        renewConnections();
    }

    void onEnded(CURLcode result) {
        m_patience.cancel();
        const bool wasOpen = std::exchange(m_link->isOpen, result == CURLE_OK);
        const bool foundClosed = wasOpen && m_refusedSocket && (!m_attempt.sent || takeRetry());
        if (foundClosed || triesNextAddress(result)) {
            return begin();
        }
        Outcome outcome = outcomeOf(result);
        outcome.address = address();
        if (result != CURLE_OK) {
            m_link->choice.reset();
        }
        m_completion(outcome, Clock::now());
    }

private:
    /// The lane's connection to one server.
    struct Link {
        std::optional<AddressChoice> choice;
        bool isOpen = false;
    };

    /// What is known of the transfer under way.
    struct Attempt {
        std::string head{};
        bool sent = false;
        bool newConnection = false;
        std::optional<Instant> handshakeBegan{};
        /// Set from the sending of the request until the first byte of its reply. libcurl's own time for that byte is
        /// wrong for an upload.
        std::optional<Instant> waitingSince{};
        curl_off_t uploaded = 0;
        int socketError = 0;
        std::optional<Outcome> veto{};
    };

    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(m_handle.get(), option, value);
    }

    template <typename Function>
    void setCallback(CURLoption function, CURLoption data, Function callback) {
        set(function, callback);
        set(data, this);
    }

    template <typename Value = long>
    [[nodiscard]] Value info(CURLINFO what) const {
        Value value = 0;
        curl_easy_getinfo(m_handle.get(), what, &value);
        return value;
    }

    void renewConnections() {
        set(CURLOPT_SHARE, static_cast<CURLSH*>(nullptr));
        m_connections.reset(curl_share_init());
        curl_share_setopt(m_connections.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
        set(CURLOPT_SHARE, m_connections.get());
    }

    void setHeaders() {
        m_headers.reset();
        const auto add = [this](std::string_view name, std::string_view value) {
            appendLine(m_headers, std::string(name).append(value.empty() ? ";" : ": ").append(value));
        };
        add("Host", m_request->host);
        forEachHeader(m_request->headers, add);
        if (!m_request->cookie.empty()) {
            add("Cookie", m_request->cookie);
        }
        // A bare name removes a header that libcurl would add and the direct transport would not.
        for (const std::string name : {"Content-Type", "Expect"}) {
            if (m_request->sendsBody() && !m_request->hasHeader(name)) {
                appendLine(m_headers, name + ':');
            }
        }
        set(CURLOPT_HTTPHEADER, m_headers.get());
    }

    [[nodiscard]] bool speaksPlainHttp2() const {
        return m_servers.route.http2 && m_request->origin.starts_with("http:");
    }

    void begin() {
        m_attempt = {};
        m_refusedSocket = false;
        // libcurl 7.88 corrupts an open HTTP/2 connection if a later request asks for prior knowledge again.
        const long overTls = m_servers.route.http2 ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_1_1;
        set(CURLOPT_HTTP_VERSION,
            speaksPlainHttp2() && !m_link->isOpen ? long{CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE} : overTls);
        if (!m_link->choice) {
            m_link->choice.emplace(m_servers.at(m_request->origin));
        }
        // Behind a proxy, or for a name that was not found, there is no address to choose.
        m_connectTo.reset();
        const AddressChoice& choice = *m_link->choice;
        if (choice.hasAddress()) {
            appendLine(m_connectTo, "::" + choice.address().text().toStdString());
        }
        set(CURLOPT_CONNECT_TO, m_connectTo.get());
        m_loop.add(m_handle.get());
    }

    /// libcurl's own limit includes the TLS handshake, and so would take a busy server for one that is not there.
    void limitWaitForAddress() {
        if (const auto patience = m_link->choice->patience()) {
            m_patience.setIn(*patience, [this] {
                m_loop.remove(m_handle.get());
                onEnded(CURLE_OPERATION_TIMEDOUT);
            });
        }
    }

    bool takeRetry() {
        const bool allowed = m_attempt.head.empty() && m_request->isIdempotent() && !std::exchange(m_retried, true);
        m_wire->retries += allowed ? 1 : 0;
        return allowed;
    }

    bool triesNextAddress(CURLcode result) {
        AddressChoice& choice = *m_link->choice;
        if (m_refusedSocket || !choice.hasAddress() ||
            (result != CURLE_COULDNT_CONNECT && result != CURLE_OPERATION_TIMEDOUT)) {
            return false;
        }
        choice.moveOn(*outcomeOf(result).failure);
        if (!choice.hasAddress()) {
            m_attempt.veto = {.failure = choice.failure(), .detail = QString::fromStdString(m_request->host)};
        }
        return choice.hasAddress();
    }

    [[nodiscard]] Outcome outcomeOf(CURLcode result) const {
        if (const auto& veto = m_attempt.veto ? m_attempt.veto : m_reply->refusal()) {
            return *veto;
        }
        if (m_refusedSocket) {
            return {.failure = Cause::Closed};
        }
        if (result != CURLE_OK) {
            const int error =
                m_attempt.socketError != 0 ? m_attempt.socketError : static_cast<int>(info(CURLINFO_OS_ERRNO));
            return {.failure = causeOf(result, error), .detail = QString::fromUtf8(m_errorText.data())};
        }
        if (m_servers.route.http2 && info(CURLINFO_HTTP_VERSION) != CURL_HTTP_VERSION_2_0) {
            return {.failure = Cause::Protocol, .detail = Text::tr("the server did not agree to HTTP/2")};
        }
        return {.status = static_cast<int>(info(CURLINFO_RESPONSE_CODE)),
                .bodyMatched = m_reply->hasWantedText(),
                .bodyBytes = info<curl_off_t>(CURLINFO_SIZE_DOWNLOAD_T)};
    }

    static std::size_t onBody(const char* data, std::size_t, std::size_t size, CurlLane* lane) {
        lane->m_reply->onBody({data, size});
        return lane->m_reply->refusal() ? 0 : size;
    }

    static std::size_t onHeader(const char* data, std::size_t, std::size_t size, CurlLane* lane) {
        Attempt& attempt = lane->m_attempt;
        if (const auto sent = std::exchange(attempt.waitingSince, std::nullopt)) {
            lane->m_wire->firstByte.record(Clock::now() - *sent);
        }
        const std::string_view line(data, size);
        if (line.starts_with("HTTP/")) {
            attempt.head.clear();
        }
        if (attempt.head.append(line).size() > longestReplyHead) {
            attempt.veto = {.failure = Cause::Protocol, .detail = Text::tr("the headers do not end")};
            return 0;
        }
        if (const long status = lane->info(CURLINFO_RESPONSE_CODE); (line == "\r\n" || line == "\n") && status >= 200) {
            lane->m_reply->onHead(static_cast<int>(status), attempt.head);
        }
        return size;
    }

    /// libcurl calls this once the connection is ready, just before it sends the request.
    static int onRequest(CurlLane* lane, char*, char*, int, int) {
        Attempt& attempt = lane->m_attempt;
        const Instant now = Clock::now();
        if (std::exchange(attempt.newConnection, false)) {
            lane->recordNewConnection(now);
        }
        // libcurl resends any request when a reused connection dies, so a resend that our rules forbid is aborted here.
        if (std::exchange(attempt.sent, true) && !lane->takeRetry()) {
            attempt.veto = {.failure = Cause::Closed};
            return CURL_PREREQFUNC_ABORT;
        }
        attempt.waitingSince = now;
        return CURL_PREREQFUNC_OK;
    }

    void recordNewConnection(Instant now) {
        m_patience.cancel();
        if (m_link->choice->hasAddress()) {
            m_link->choice->noteAccepted();
        }
        m_wire->tcpConnect.record(std::chrono::microseconds(info<curl_off_t>(CURLINFO_CONNECT_TIME_T) -
                                                            info<curl_off_t>(CURLINFO_NAMELOOKUP_TIME_T)));
        if (const auto began = std::exchange(m_attempt.handshakeBegan, std::nullopt)) {
            m_wire->tlsHandshake.record(now - *began);
        }
    }

    /// We time the TLS handshake from here, because libcurl's own figure includes a proxy's tunnel and reading the
    /// trusted certificates.
    static CURLcode onHandshake(CURL*, ssl_ctx_st* context, CurlLane* lane) {
        if (const auto& tls = lane->m_servers.at(lane->m_request->origin).tls) {
            tls->shareSessionsWith(context);
        }
        lane->m_patience.cancel();
        lane->m_attempt.handshakeBegan = Clock::now();
        return CURLE_OK;
    }

    /// The wait for the reply begins when the last of a long body has left.
    static int onProgress(CurlLane* lane, curl_off_t, curl_off_t, curl_off_t, curl_off_t uploaded) {
        Attempt& attempt = lane->m_attempt;
        if (attempt.waitingSince && std::exchange(attempt.uploaded, uploaded) < uploaded) {
            attempt.waitingSince = Clock::now();
        }
        return 0;
    }

    /// We open the socket ourselves, because libcurl does not report why a socket could not be made.
    static curl_socket_t openSocket(CurlLane* lane, curlsocktype, curl_sockaddr* address) {
        // Prior knowledge is off while the link counts as open, so a new connection would speak HTTP/1.1. Refusing the
        // socket makes `onEnded` start again with HTTP/2.
        if (lane->speaksPlainHttp2() && lane->m_link->isOpen) {
            lane->m_refusedSocket = true;
            return CURL_SOCKET_BAD;
        }
        lane->m_attempt.newConnection = true;
        lane->limitWaitForAddress();
        // If libcurl is replacing a connection that died, the wait for the first byte starts again with the resend.
        lane->m_attempt.waitingSince.reset();
        const int socket = ::socket(address->family, address->socktype, address->protocol);
        lane->m_attempt.socketError = socket < 0 ? errno : 0;
        return socket;
    }

    CurlLoop& m_loop;
    Servers& m_servers;
    Completion m_completion;
    Alarm m_patience;
    std::unique_ptr<CURLSH, CURLSHcode (*)(CURLSH*)> m_connections{nullptr, curl_share_cleanup};
    CurlList m_headers;
    CurlList m_connectTo;
    std::unique_ptr<CURL, void (*)(CURL*)> m_handle{curl_easy_init(), curl_easy_cleanup};
    std::array<char, CURL_ERROR_SIZE> m_errorText{};
    /// The key is the server's origin.
    std::map<std::string, Link> m_links;
    Link* m_link = nullptr;
    const Request* m_request = nullptr;
    QByteArray m_body;
    Reply* m_reply = nullptr;
    WireCounts* m_wire = nullptr;
    Attempt m_attempt;
    bool m_refusedSocket = false;
    bool m_retried = false;
};

class CurlTransport final : public Transport {
public:
    CurlTransport(boost::asio::io_context& io, Servers& servers)
        : m_io(io), m_servers(servers),
          m_loop(io, [](CURL* handle, CURLcode result) { CurlLane::of(handle).onEnded(result); }) {}

    Lane& addLane(Lane::Completion completion) override {
        return m_lanes.emplace_back(m_io, m_loop, m_servers, std::move(completion));
    }

private:
    boost::asio::io_context& m_io;
    Servers& m_servers;
    CurlLoop m_loop;
    std::deque<CurlLane> m_lanes;
};

} // namespace

std::unique_ptr<Transport> makeCurlTransport(boost::asio::io_context& io, Servers& servers) {
    return std::make_unique<CurlTransport>(io, servers);
}

} // namespace kneepoint
