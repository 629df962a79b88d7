#include "core/load/http/curl_transfer.h"

#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/load/address.h"
#include "core/load/http/redirect.h"
#include "core/load/http/request_checks.h"
#include "core/load/output.h"
#include "core/load/wire_counts.h"

#include <QDateTime>
#include <QFile>

namespace kneepoint {
namespace {

constexpr std::size_t longestHeaders = std::size_t{1} << 20U;
constexpr qsizetype tracedBody = 32'768;
constexpr int mostRedirects = 10;
/// A shorter body leaves together with the headers.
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
    case CURLE_BAD_CONTENT_ENCODING:
        return Cause::Protocol;
    case CURLE_OPERATION_TIMEDOUT:
        return Cause::Timeout;
    default:
        return Cause::Other;
    }
}

/// Empty if `location` is not an address. libcurl's parser keeps the server's escapes, on which a signature may rest.
QByteArray resolveLocation(const char* base, const QByteArray& location) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
    char* text = nullptr;
    if (curl_url_set(url.get(), CURLUPART_URL, base, 0) == CURLUE_OK &&
        curl_url_set(url.get(), CURLUPART_URL, location.constData(), CURLU_URLENCODE | CURLU_ALLOW_SPACE) ==
            CURLUE_OK) {
        // With credentials in it, two parsers might find different hosts in one address.
        for (const CURLUPart part : {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_OPTIONS, CURLUPART_FRAGMENT}) {
            curl_url_set(url.get(), part, nullptr, 0);
        }
        curl_url_get(url.get(), CURLUPART_URL, &text, 0);
    }
    QByteArray resolved(text);
    curl_free(text);
    return resolved;
}

} // namespace

CurlTransfer::CurlTransfer(const HttpOptions& route, std::size_t lane) : m_lane(lane) {
    curl_share_setopt(m_connections.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
    set(CURLOPT_SHARE, m_connections.get());
    set(CURLOPT_PRIVATE, this);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_ERRORBUFFER, m_errorText.data());
    set(CURLOPT_WRITEFUNCTION, &CurlTransfer::onBody);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_HEADERFUNCTION, &CurlTransfer::onHeader);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_PREREQFUNCTION, &CurlTransfer::onRequest);
    set(CURLOPT_PREREQDATA, this);
    set(CURLOPT_OPENSOCKETFUNCTION, &CurlTransfer::openSocket);
    set(CURLOPT_OPENSOCKETDATA, this);
    set(CURLOPT_SSL_CTX_FUNCTION, &CurlTransfer::onHandshake);
    set(CURLOPT_SSL_CTX_DATA, this);
    set(CURLOPT_XFERINFOFUNCTION, &CurlTransfer::onProgress);
    set(CURLOPT_XFERINFODATA, this);
    set(CURLOPT_DEBUGFUNCTION, &CurlTransfer::onTrace);
    set(CURLOPT_DEBUGDATA, this);
    set(CURLOPT_VERBOSE, trace::isEnabled() ? 1L : 0L);
    set(CURLOPT_PATH_AS_IS, 1L);
    set(CURLOPT_HTTP_VERSION, long{route.http2 ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_1_1});
    // Both are set even when empty, so that the environment's proxy settings never apply.
    set(CURLOPT_PROXY, route.proxy.toUtf8().constData());
    set(CURLOPT_NOPROXY, "");
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_DNS_CACHE_TIMEOUT, -1L);
    set(CURLOPT_SSL_VERIFYPEER, route.verifyTls ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, route.verifyTls ? 2L : 0L);
    set(CURLOPT_SSL_SESSIONID_CACHE, 0L);
    // Without a folder of certificates libcurl parses the bundle once, not for every connection.
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    if (!route.caFile.isEmpty()) {
        set(CURLOPT_CAINFO, QFile::encodeName(route.caFile).constData());
    }
}

CurlTransfer* CurlTransfer::of(CURL* handle) {
    CurlTransfer* transfer = nullptr;
    curl_easy_getinfo(handle, CURLINFO_PRIVATE, &transfer);
    return transfer;
}

void CurlTransfer::setRequest(const HttpOptions& request, std::size_t longestBody) {
    m_original = &request;
    m_longestBody = longestBody;
    setHop(request, request.url.toEncoded());
}

void CurlTransfer::setHop(const HttpOptions& request, const QByteArray& url) {
    m_request = &request;
    set(CURLOPT_URL, url.constData());
    set(CURLOPT_HTTPGET, 1L);
    if (request.sendsBody()) {
        set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
        set(CURLOPT_POSTFIELDS, request.body.constData());
    }
    set(CURLOPT_NOPROGRESS, request.body.size() < longUpload ? 1L : 0L);
    if (request.method == "HEAD") {
        set(CURLOPT_NOBODY, 1L);
    }
    const bool implied = request.method == "HEAD" || request.method == (request.sendsBody() ? "POST" : "GET");
    set(CURLOPT_CUSTOMREQUEST, implied ? nullptr : request.method.constData());
    // A body is unpacked only when somebody looks at it.
    const bool read = m_longestBody > 0 || !request.expectedBody.isEmpty();
    set(CURLOPT_ACCEPT_ENCODING, read && request.hasHeader("Accept-Encoding") ? "" : nullptr);
    setHeaders();
}

void CurlTransfer::setHeaders() {
    const std::pair source(m_request->headers, m_request->sendsBody());
    if (std::exchange(m_headersMadeOf, source) == source) {
        return;
    }
    m_headers.reset();
    const auto add = [this](const QString& line) {
        m_headers.reset(curl_slist_append(m_headers.release(), qUtf8Printable(line)));
    };
    for (const auto& [name, value] : m_request->headers.asKeyValueRange()) {
        add(value.isEmpty() ? QString(name + ';') : QString(name + ": " + value));
    }
    // A bare name removes a header that libcurl would add and the direct transport would not.
    for (const QString name : {"Content-Type", "Expect"}) {
        if (m_request->sendsBody() && !m_request->hasHeader(name)) {
            add(name + ':');
        }
    }
    set(CURLOPT_HTTPHEADER, m_headers.get());
}

void CurlTransfer::reset(WireCounts& wire) {
    m_wire = &wire;
    if (m_request != m_original) {
        setRequest(*m_original, m_longestBody);
    }
    m_redirects = 0;
    beginHop();
}

void CurlTransfer::beginHop() {
    m_body =
        BodyScanner({m_request->expectedBody.constData(), static_cast<std::size_t>(m_request->expectedBody.size())});
    takeBody();
    m_headerBytes = 0;
    m_location.clear();
    m_requestSent = false;
    m_newConnection = false;
    m_handshakeBegan.reset();
    m_waitingSince.reset();
    m_uploaded = 0;
    m_socketError = 0;
    m_refusedSocket = false;
    m_veto.reset();
    // libcurl 7.88 corrupts an open HTTP/2 connection when it is told again to speak HTTP/2 unannounced.
    if (speaksPlainHttp2()) {
        set(CURLOPT_HTTP_VERSION, long{m_connected ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE});
    }
}

bool CurlTransfer::continuesAfter(CURLcode result) {
    trace::addBytes(trace::Received, std::exchange(m_traced, {}));
    const bool foundClosed = m_connected && m_refusedSocket && !m_requestSent;
    m_connected = result == CURLE_OK && speaksPlainHttp2();
    if (foundClosed || (result == CURLE_OK && !m_location.isEmpty() && followRedirect())) {
        beginHop();
        return true;
    }
    if (result == CURLE_OK) {
        m_wire->recordStatus(static_cast<int>(info(CURLINFO_RESPONSE_CODE)));
    }
    return false;
}

bool CurlTransfer::followRedirect() {
    const auto refuse = [this](const QString& why) {
        m_veto = {.failure = Cause::Redirect, .detail = why};
        return false;
    };
    char* current = nullptr;
    curl_easy_getinfo(handle(), CURLINFO_EFFECTIVE_URL, &current);
    const QByteArray address = resolveLocation(current, m_location);
    const QUrl target = QUrl::fromEncoded(address);
    if (!hasScheme(target, {"http", "https"})) {
        return refuse(Text::tr("Location is not an http:// or https:// address"));
    }
    // The server must not be able to steer load to a host that the user never confirmed.
    if (!m_request->redirectHosts.contains(target.host())) {
        return refuse(Text::tr("%1 is not in `redirect_hosts`").arg(target.host()));
    }
    if (++m_redirects > mostRedirects) {
        return refuse(Text::tr("more than %1 in a row").arg(mostRedirects));
    }
    m_redirected = std::make_unique<HttpOptions>(
        redirectedRequest(*m_request, static_cast<int>(info(CURLINFO_RESPONSE_CODE)), target));
    setHop(*m_redirected, address);
    return true;
}

Outcome CurlTransfer::outcome(CURLcode result) const {
    if (m_veto) {
        return *m_veto;
    }
    if (m_refusedSocket) {
        return {.failure = Cause::Closed};
    }
    if (result != CURLE_OK) {
        const int systemError = m_socketError != 0 ? m_socketError : static_cast<int>(info(CURLINFO_OS_ERRNO));
        return {.failure = causeOf(result, systemError), .detail = QString::fromUtf8(m_errorText.data())};
    }
    if (m_request->http2 && info(CURLINFO_HTTP_VERSION) != CURL_HTTP_VERSION_2_0) {
        return {.failure = Cause::Protocol, .detail = Text::tr("the server did not agree to HTTP/2")};
    }
    curl_off_t packedBytes = 0;
    curl_easy_getinfo(handle(), CURLINFO_SIZE_DOWNLOAD_T, &packedBytes);
    return {.status = static_cast<int>(info(CURLINFO_RESPONSE_CODE)),
            .bodyMatched = m_body.matched(),
            .bodyBytes = packedBytes};
}

QByteArray CurlTransfer::takeBody() {
    m_claim.resize(0);
    return std::exchange(m_kept, {});
}

std::optional<QString> CurlTransfer::header(const QString& name) const {
    curl_header* found = nullptr;
    if (curl_easy_header(handle(), qUtf8Printable(name), 0, CURLH_HEADER, -1, &found) != CURLHE_OK) {
        return std::nullopt;
    }
    return QString::fromUtf8(found->value);
}

void CurlTransfer::resetCookies() {
    set(CURLOPT_COOKIELIST, "ALL");
    // Adding a cookie is what makes the jar; this one has expired already.
    set(CURLOPT_COOKIELIST, "invalid\tFALSE\t/\tFALSE\t1\tnone\t");
}

void CurlTransfer::addCookie(const QString& host, const QString& name, const QString& value) {
    // libcurl takes a name such as __Host-id only for a secure cookie.
    const QString secure = name.startsWith("__Secure-") || name.startsWith("__Host-") ? "TRUE" : "FALSE";
    set(CURLOPT_COOKIELIST, QStringList{host, "FALSE", "/", secure, "0", name, value}.join('\t').toUtf8().constData());
}

QList<std::pair<QString, QString>> CurlTransfer::cookiesFor(const QUrl& url) const {
    enum Column { Domain, Subdomains, Path, Secure, Expiry, Name, Value };
    curl_slist* lines = nullptr;
    curl_easy_getinfo(handle(), CURLINFO_COOKIELIST, &lines);
    const QString host = url.host(QUrl::FullyEncoded);
    QList<std::pair<QString, QString>> cookies;
    for (const curl_slist* line = lines; line != nullptr; line = line->next) {
        const QStringList cookie = QString::fromUtf8(line->data).remove("#HttpOnly_").split('\t');
        const QString domain = cookie.value(Domain).toLower();
        const QString path = cookie.value(Path);
        const qint64 expiry = cookie.value(Expiry).toLongLong();
        if ((cookie.value(Subdomains) == u"TRUE" ? QString('.' + host).endsWith(domain) : host == domain) &&
            QString(url.path(QUrl::FullyEncoded) + '/').startsWith(path.endsWith('/') ? path : QString(path + '/')) &&
            (cookie.value(Secure) != u"TRUE" || usesTls(url) || isLoopback(host)) &&
            (expiry == 0 || expiry > QDateTime::currentSecsSinceEpoch())) {
            cookies.emplace_back(cookie.value(Name), cookie.value(Value));
        }
    }
    curl_slist_free_all(lines);
    return cookies;
}

long CurlTransfer::info(CURLINFO what) const {
    long value = 0;
    curl_easy_getinfo(handle(), what, &value);
    return value;
}

std::size_t CurlTransfer::onBody(const char* data, std::size_t, std::size_t size, void* self) {
    auto* transfer = static_cast<CurlTransfer*>(self);
    if (transfer->m_location.isEmpty()) {
        transfer->m_body.feed({data, size});
        transfer->keep({data, static_cast<qsizetype>(size)});
    }
    return transfer->m_veto ? 0 : size;
}

void CurlTransfer::keep(QByteArrayView piece) {
    if (trace::isEnabled() && m_traced.size() < tracedBody) {
        m_traced += piece;
    }
    if (m_longestBody == 0) {
        return;
    }
    m_kept += piece;
    if (static_cast<std::size_t>(m_kept.size()) > m_longestBody) {
        m_veto = {.failure = Cause::TooLarge, .detail = Text::tr("over %1 KiB").arg(m_longestBody / 1024)};
    } else if (!m_claim.resize(static_cast<std::size_t>(m_kept.capacity()))) {
        m_veto = {.failure = Cause::OutOfMemory};
    }
}

std::size_t CurlTransfer::onHeader(const char* data, std::size_t, std::size_t size, void* self) {
    auto* transfer = static_cast<CurlTransfer*>(self);
    if (const auto sent = std::exchange(transfer->m_waitingSince, std::nullopt)) {
        transfer->m_wire->firstByte.record(Clock::now() - *sent);
    }
    constexpr QLatin1String name("location:");
    const QLatin1String line(data, static_cast<qsizetype>(size));
    if (transfer->m_request->followRedirects && line.startsWith(name, Qt::CaseInsensitive) &&
        transfer->m_location.isEmpty() && isRedirect(static_cast<int>(transfer->info(CURLINFO_RESPONSE_CODE)))) {
        transfer->m_location = QByteArray(data, line.size()).sliced(name.size()).trimmed();
    }
    transfer->m_headerBytes += size;
    if (transfer->m_headerBytes > longestHeaders) {
        transfer->m_veto = {.failure = Cause::Protocol, .detail = Text::tr("the headers do not end")};
    }
    return transfer->m_veto ? 0 : size;
}

/// Comes once the connection is ready, just before the request is sent.
int CurlTransfer::onRequest(void* self, char*, char*, int, int) {
    auto* transfer = static_cast<CurlTransfer*>(self);
    const Instant now = Clock::now();
    if (std::exchange(transfer->m_newConnection, false)) {
        transfer->recordNewConnection(now);
    }
    // libcurl resends a request when a reused connection dies, which would hide the failure.
    if (std::exchange(transfer->m_requestSent, true)) {
        transfer->m_veto = {.failure = Cause::Closed};
        return CURL_PREREQFUNC_ABORT;
    }
    transfer->m_waitingSince = now;
    return CURL_PREREQFUNC_OK;
}

void CurlTransfer::recordNewConnection(Instant now) {
    curl_off_t resolved = 0;
    curl_off_t connected = 0;
    curl_easy_getinfo(handle(), CURLINFO_NAMELOOKUP_TIME_T, &resolved);
    curl_easy_getinfo(handle(), CURLINFO_CONNECT_TIME_T, &connected);
    m_wire->tcpConnect.record(std::chrono::microseconds(connected - resolved));
    if (const auto began = std::exchange(m_handshakeBegan, std::nullopt)) {
        m_wire->tlsHandshake.record(now - *began);
    }
}

/// libcurl's own time for a handshake includes a proxy's tunnel, and reading the trusted certificates.
CURLcode CurlTransfer::onHandshake(CURL*, void*, void* self) {
    static_cast<CurlTransfer*>(self)->m_handshakeBegan = Clock::now();
    return CURLE_OK;
}

/// The wait for the reply begins when the last of a long body has left.
int CurlTransfer::onProgress(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t uploaded) {
    auto* transfer = static_cast<CurlTransfer*>(self);
    if (transfer->m_waitingSince && std::exchange(transfer->m_uploaded, uploaded) < uploaded) {
        transfer->m_waitingSince = Clock::now();
    }
    return 0;
}

int CurlTransfer::onTrace(CURL*, curl_infotype type, char* data, std::size_t size, void* self) {
    QByteArray& received = static_cast<CurlTransfer*>(self)->m_traced;
    const QByteArrayView bytes(data, static_cast<qsizetype>(size));
    if (type == CURLINFO_HEADER_OUT || type == CURLINFO_DATA_OUT) {
        trace::addBytes(trace::Received, std::exchange(received, {}));
        trace::addBytes(trace::Sent, bytes);
    } else if (type == CURLINFO_HEADER_IN && received.size() < tracedBody) {
        received += bytes;
    }
    return 0;
}

/// libcurl does not pass on why a socket could not be made.
curl_socket_t CurlTransfer::openSocket(void* self, curlsocktype, curl_sockaddr* address) {
    auto* transfer = static_cast<CurlTransfer*>(self);
    // This new connection would speak HTTP/1.1.
    if (transfer->m_connected) {
        transfer->m_refusedSocket = true;
        return CURL_SOCKET_BAD;
    }
    transfer->m_newConnection = true;
    // If libcurl is replacing a connection that died, nothing that comes now is the reply.
    transfer->m_waitingSince.reset();
    const int socket = ::socket(address->family, address->socktype, address->protocol);
    transfer->m_socketError = socket < 0 ? errno : 0;
    return socket;
}

} // namespace kneepoint
