#pragma once

#include "core/load/buffer_budget.h"
#include "core/load/http/body_scanner.h"
#include "core/load/http/http_options.h"
#include "core/load/http/transport.h"

#include <curl/curl.h>

#include <array>

namespace kneepoint {

/// One lane's libcurl transfers, with a connection cache of its own so that a lane is a connection here too.
/// Each hop of a redirect is a transfer of its own, because libcurl would repeat a method such as DELETE after a 303.
class CurlTransfer {
public:
    /// Takes the proxy, the HTTP version and the TLS settings from `route`.
    CurlTransfer(const HttpOptions& route, std::size_t lane);
    Q_DISABLE_COPY_MOVE(CurlTransfer)
    ~CurlTransfer() = default;

    static CurlTransfer* of(CURL* handle);
    [[nodiscard]] CURL* handle() const { return m_handle.get(); }
    [[nodiscard]] std::size_t lane() const { return m_lane; }

    /// `request` must stay as it is while it is sent. A body is kept only if `longestBody` is not zero.
    void setRequest(const HttpOptions& request, std::size_t longestBody = 0);
    /// Comes before each sending of that request. `wire` must outlive it.
    void reset(WireCounts& wire);

    /// Notes the transfer's end. True if the request is not over and the handle must be added to its loop again: to
    /// follow a redirect, or to replace a connection that was found closed before anything was sent.
    [[nodiscard]] bool continuesAfter(CURLcode result);
    [[nodiscard]] Outcome outcome(CURLcode result) const;

    QByteArray takeBody();
    /// Of the last reply in a chain of redirects.
    [[nodiscard]] std::optional<QString> header(const QString& name) const;
    [[nodiscard]] const QUrl& finalUrl() const { return m_request->url; }

    /// Switches cookies on, and empties the jar.
    void resetCookies();
    void addCookie(const QString& host, const QString& name, const QString& value);
    /// Names and values, as they would be sent to this address.
    [[nodiscard]] QList<std::pair<QString, QString>> cookiesFor(const QUrl& url) const;

private:
    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(handle(), option, value);
    }

    [[nodiscard]] long info(CURLINFO what) const;
    void setHop(const HttpOptions& request, const QByteArray& url);
    void setHeaders();
    void beginHop();
    [[nodiscard]] bool speaksPlainHttp2() const { return m_original->http2 && !m_original->isTls(); }
    /// False, and the request has failed, if the redirect may not be followed.
    bool followRedirect();
    void recordNewConnection(Instant now);
    void keep(QByteArrayView piece);

    static std::size_t onBody(const char* data, std::size_t, std::size_t size, void* self);
    static std::size_t onHeader(const char* data, std::size_t, std::size_t size, void* self);
    static int onRequest(void* self, char*, char*, int, int);
    static CURLcode onHandshake(CURL*, void*, void* self);
    static int onProgress(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t uploaded);
    static int onTrace(CURL*, curl_infotype type, char* data, std::size_t size, void* self);
    static curl_socket_t openSocket(void* self, curlsocktype, curl_sockaddr* address);

    const HttpOptions* m_original = nullptr;
    /// What the redirects so far have made of the original.
    std::unique_ptr<HttpOptions> m_redirected;
    /// The one of those two that is being sent.
    const HttpOptions* m_request = nullptr;
    int m_redirects = 0;
    /// Empty unless the reply is a redirect that is to be followed.
    QByteArray m_location;
    std::size_t m_lane;
    std::unique_ptr<CURLSH, CURLSHcode (*)(CURLSH*)> m_connections{curl_share_init(), curl_share_cleanup};
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> m_headers{nullptr, curl_slist_free_all};
    /// The headers, and whether a body followed them.
    std::optional<std::pair<QMap<QString, QString>, bool>> m_headersMadeOf;
    std::unique_ptr<CURL, void (*)(CURL*)> m_handle{curl_easy_init(), curl_easy_cleanup};
    std::array<char, CURL_ERROR_SIZE> m_errorText{};
    BodyScanner m_body;
    std::size_t m_longestBody = 0;
    QByteArray m_kept;
    BufferClaim m_claim;
    std::size_t m_headerBytes = 0;
    QByteArray m_traced;
    bool m_requestSent = false;
    WireCounts* m_wire = nullptr;
    bool m_newConnection = false;
    std::optional<Instant> m_handshakeBegan;
    /// Set from the sending of the request until the first byte of its reply. libcurl's own time for that byte is
    /// wrong for an upload.
    std::optional<Instant> m_waitingSince;
    curl_off_t m_uploaded = 0;
    int m_socketError = 0;
    /// The last request left an HTTP/2 connection without TLS open.
    bool m_connected = false;
    bool m_refusedSocket = false;
    std::optional<Outcome> m_veto;
};

} // namespace kneepoint
