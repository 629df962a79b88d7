#include "core/common/text.h"
#include "core/load/http/body_scanner.h"
#include "core/load/http/curl_loop.h"
#include "core/load/http/http_options.h"
#include "core/load/http/transport.h"

#include <QFile>

#include <deque>

namespace kneepoint {
namespace {

constexpr long mostRedirects = 10;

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
    case CURLE_TOO_MANY_REDIRECTS:
        return Cause::Redirect;
    case CURLE_OPERATION_TIMEDOUT:
        return Cause::Timeout;
    default:
        return Cause::Other;
    }
}

/// One lane's transfer, with a connection cache of its own so that a lane is a connection here too.
class Transfer {
public:
    Transfer(const HttpOptions& options, curl_slist* headers, std::size_t lane) : m_options(options), m_lane(lane) {
        curl_share_setopt(m_connections.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
        set(CURLOPT_SHARE, m_connections.get());
        set(CURLOPT_PRIVATE, this);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_ERRORBUFFER, m_errorText.data());
        set(CURLOPT_WRITEFUNCTION, &Transfer::onBody);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Transfer::onHeader);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_PREREQFUNCTION, &Transfer::onRequest);
        set(CURLOPT_PREREQDATA, this);
        set(CURLOPT_OPENSOCKETFUNCTION, &Transfer::openSocket);
        set(CURLOPT_OPENSOCKETDATA, this);
        set(CURLOPT_HTTPHEADER, headers);
        configureRequest();
        configureRoute();
    }

    [[nodiscard]] CURL* handle() const { return m_handle.get(); }
    [[nodiscard]] std::size_t lane() const { return m_lane; }

    void reset() {
        m_body =
            BodyScanner({m_options.expectedBody.constData(), static_cast<std::size_t>(m_options.expectedBody.size())});
        m_requestsSent = 0;
        m_socketError = 0;
        m_refusedSocket = false;
        m_veto.reset();
        // libcurl 7.88 corrupts an open HTTP/2 connection when it is told again to speak HTTP/2 unannounced.
        if (m_options.http2 && !m_options.isTls()) {
            set(CURLOPT_HTTP_VERSION, long{m_connected ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE});
        }
    }

    /// Notes the transfer's end. True if it has to start afresh, which it only does before anything was sent.
    bool mustRestart(CURLcode result) {
        const bool foundClosed = m_connected && m_refusedSocket && m_requestsSent == 0;
        m_connected = result == CURLE_OK && m_options.http2 && !m_options.isTls();
        return foundClosed;
    }

    [[nodiscard]] Outcome outcome(CURLcode result) const {
        if (m_veto) {
            return *m_veto;
        }
        if (m_refusedSocket) {
            return {.failure = Cause::Closed};
        }
        if (result != CURLE_OK) {
            const int systemError = m_socketError != 0 ? m_socketError : static_cast<int>(info(CURLINFO_OS_ERRNO));
            const Cause cause = causeOf(result, systemError);
            return {.failure = cause, .detail = QString::fromUtf8(m_errorText.data())};
        }
        if (m_options.http2 && info(CURLINFO_HTTP_VERSION) != CURL_HTTP_VERSION_2_0) {
            return {.failure = Cause::Protocol, .detail = Text::tr("the server did not agree to HTTP/2")};
        }
        return {.status = static_cast<int>(info(CURLINFO_RESPONSE_CODE)),
                .bodyMatched = m_body.matched(),
                .bodyBytes = m_body.bytes()};
    }

private:
    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(handle(), option, value);
    }

    [[nodiscard]] long info(CURLINFO what) const {
        long value = 0;
        curl_easy_getinfo(handle(), what, &value);
        return value;
    }

    void configureRequest() {
        set(CURLOPT_URL, m_options.url.toEncoded().constData());
        set(CURLOPT_PATH_AS_IS, 1L);
        if (m_options.sendsBody()) {
            set(CURLOPT_POSTFIELDSIZE, static_cast<long>(m_options.body.size()));
            set(CURLOPT_POSTFIELDS, m_options.body.constData());
        }
        // A named method would also be forced on the GET that follows a 303.
        if (m_options.method == "HEAD") {
            set(CURLOPT_NOBODY, 1L);
        } else if (m_options.method != (m_options.sendsBody() ? "POST" : "GET")) {
            set(CURLOPT_CUSTOMREQUEST, m_options.method.constData());
        }
    }

    void configureRoute() {
        set(CURLOPT_HTTP_VERSION, long{m_options.http2 ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_1_1});
        // Both are set even when empty, so that the environment's proxy settings never apply.
        set(CURLOPT_PROXY, m_options.proxy.toUtf8().constData());
        set(CURLOPT_NOPROXY, "");
        set(CURLOPT_FOLLOWLOCATION, m_options.followRedirects ? 1L : 0L);
        set(CURLOPT_MAXREDIRS, mostRedirects);
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_DNS_CACHE_TIMEOUT, -1L);
        set(CURLOPT_SSL_VERIFYPEER, m_options.verifyTls ? 1L : 0L);
        set(CURLOPT_SSL_VERIFYHOST, m_options.verifyTls ? 2L : 0L);
        set(CURLOPT_SSL_SESSIONID_CACHE, 0L);
        // Without a folder of certificates libcurl parses the bundle once, not for every connection.
        set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
        if (!m_options.caFile.isEmpty()) {
            set(CURLOPT_CAINFO, QFile::encodeName(m_options.caFile).constData());
        }
    }

    static std::size_t onBody(const char* data, std::size_t, std::size_t size, void* self) {
        static_cast<Transfer*>(self)->m_body.feed({data, size});
        return size;
    }

    static std::size_t onHeader(const char* data, std::size_t, std::size_t size, void* self) {
        auto* transfer = static_cast<Transfer*>(self);
        constexpr QLatin1String name("location:");
        const QLatin1String line(data, static_cast<qsizetype>(size));
        if (transfer->m_options.followRedirects && line.startsWith(name, Qt::CaseInsensitive) &&
            transfer->info(CURLINFO_RESPONSE_CODE) / 100 == 3) {
            transfer->checkRedirect(QByteArray(data, line.size()).sliced(name.size()).trimmed());
        }
        return transfer->m_veto ? 0 : size;
    }

    /// The server must not be able to steer load to a host that the user never confirmed. libcurl's own parser
    /// reads the address, since another might find a different host in it.
    void checkRedirect(const QByteArray& location) {
        char* current = nullptr;
        char* host = nullptr;
        curl_easy_getinfo(handle(), CURLINFO_EFFECTIVE_URL, &current);
        const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
        if (curl_url_set(url.get(), CURLUPART_URL, current, 0) == CURLUE_OK &&
            curl_url_set(url.get(), CURLUPART_URL, location.constData(), CURLU_URLENCODE | CURLU_ALLOW_SPACE) ==
                CURLUE_OK) {
            curl_url_get(url.get(), CURLUPART_HOST, &host, 0);
        }
        const QString name = QUrl("//" + QString::fromUtf8(host)).host();
        curl_free(host);
        if (!m_options.redirectHosts.contains(name)) {
            m_veto = {.failure = Cause::Redirect, .detail = Text::tr("%1 is not in `redirect_hosts`").arg(name)};
        }
    }

    /// libcurl resends a request when a reused connection dies, which would hide the failure.
    static int onRequest(void* self, char*, char*, int, int) {
        auto* transfer = static_cast<Transfer*>(self);
        if (transfer->m_requestsSent++ > transfer->info(CURLINFO_REDIRECT_COUNT)) {
            transfer->m_veto = {.failure = Cause::Closed};
            return CURL_PREREQFUNC_ABORT;
        }
        return CURL_PREREQFUNC_OK;
    }

    /// libcurl does not pass on why a socket could not be made.
    static curl_socket_t openSocket(void* self, curlsocktype, curl_sockaddr* address) {
        auto* transfer = static_cast<Transfer*>(self);
        // This new connection would speak HTTP/1.1.
        if (transfer->m_connected) {
            transfer->m_refusedSocket = true;
            return CURL_SOCKET_BAD;
        }
        const int socket = ::socket(address->family, address->socktype, address->protocol);
        transfer->m_socketError = socket < 0 ? errno : 0;
        return socket;
    }

    const HttpOptions& m_options;
    std::size_t m_lane;
    std::unique_ptr<CURLSH, CURLSHcode (*)(CURLSH*)> m_connections{curl_share_init(), curl_share_cleanup};
    std::unique_ptr<CURL, void (*)(CURL*)> m_handle{curl_easy_init(), curl_easy_cleanup};
    std::array<char, CURL_ERROR_SIZE> m_errorText{};
    BodyScanner m_body;
    long m_requestsSent = 0;
    int m_socketError = 0;
    /// The last request left an HTTP/2 connection without TLS open.
    bool m_connected = false;
    bool m_refusedSocket = false;
    std::optional<Outcome> m_veto;
};

class CurlTransport final : public Transport {
public:
    CurlTransport(boost::asio::io_context& io, HttpOptions options, Completion completion)
        : m_options(std::move(options)),
          m_loop(io, [this, completion = std::move(completion)](CURL* handle, CURLcode result) {
              Transfer* transfer = nullptr;
              curl_easy_getinfo(handle, CURLINFO_PRIVATE, &transfer);
              if (transfer->mustRestart(result)) {
                  return send(transfer->lane());
              }
              completion(transfer->lane(), transfer->outcome(result));
          }) {
        for (const auto& [name, value] : m_options.headers.asKeyValueRange()) {
            addHeader(value.isEmpty() ? QString(name + ';') : QString(name + ": " + value));
        }
        // A bare name removes a header that libcurl would add and the direct transport would not.
        for (const QString name : {"Content-Type", "Expect"}) {
            if (!m_options.hasHeader(name)) {
                addHeader(name + ':');
            }
        }
    }

    void send(std::size_t lane) override {
        while (lane >= m_transfers.size()) {
            m_transfers.emplace_back(m_options, m_headers.get(), m_transfers.size());
        }
        m_transfers[lane].reset();
        m_loop.add(m_transfers[lane].handle());
    }

    void abandon(std::size_t lane) override { m_loop.remove(m_transfers[lane].handle()); }

private:
    void addHeader(const QString& line) {
        m_headers.reset(curl_slist_append(m_headers.release(), qUtf8Printable(line)));
    }

    HttpOptions m_options;
    CurlLoop m_loop;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> m_headers{nullptr, curl_slist_free_all};
    std::deque<Transfer> m_transfers;
};

} // namespace

std::unique_ptr<Transport> makeCurlTransport(boost::asio::io_context& io, const HttpOptions& options,
                                             Transport::Completion completion) {
    return std::make_unique<CurlTransport>(io, options, std::move(completion));
}

} // namespace kneepoint
