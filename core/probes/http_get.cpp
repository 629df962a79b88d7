#include "core/probes/http_get.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"

#include <QFile>

#include <QUrl>
#include <curl/curl.h>

namespace kneepoint {
namespace {

struct Reply {
    QByteArray body;
    qint64 largest;
    std::function<void(const QByteArray&)> onLine{};

    static std::size_t append(const char* data, std::size_t, std::size_t size, void* self) {
        auto* reply = static_cast<Reply*>(self);
        reply->body.append(data, static_cast<qsizetype>(size));
        for (qsizetype end = 0; reply->onLine && (end = reply->body.indexOf('\n')) >= 0;
             reply->body.remove(0, end + 1)) {
            reply->onLine(reply->body.first(end));
        }
        return reply->body.size() > reply->largest ? 0 : size;
    }
};

} // namespace

HttpGet::HttpGet(const QString& url, const Options& options)
    : m_followsRedirects(options.followsRedirects), m_handle(curl_easy_init(), curl_easy_cleanup),
      m_largestReply(options.largestReply) {
    curl_slist* headers = nullptr;
    for (const auto& [name, value] : options.headers.asKeyValueRange()) {
        headers = curl_slist_append(headers, qUtf8Printable(QString(name + ": " + value).simplified()));
    }
    m_headers = std::shared_ptr<curl_slist>(headers, curl_slist_free_all);
    const auto set = [this](CURLoption option, auto value) { curl_easy_setopt(m_handle.get(), option, value); };
    setUrl(url);
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_PROXY, "");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_HTTPHEADER, headers);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(options.timeout.count()));
    set(CURLOPT_WRITEFUNCTION, &Reply::append);
    set(CURLOPT_SSL_VERIFYPEER, options.verifyTls ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, options.verifyTls ? 2L : 0L);
    for (const auto& [option, path] : {std::pair{CURLOPT_CAINFO, options.caFile},
                                       {CURLOPT_UNIX_SOCKET_PATH, options.unixSocket},
                                       {CURLOPT_SSLCERT, options.certificateFile},
                                       {CURLOPT_SSLKEY, options.keyFile}}) {
        if (!path.isEmpty()) {
            set(option, QFile::encodeName(path).constData());
        }
    }
    if (!options.username.isEmpty()) {
        set(CURLOPT_USERNAME, qUtf8Printable(options.username));
        set(CURLOPT_PASSWORD, qUtf8Printable(options.password));
    }
}

void HttpGet::setUrl(const QString& url) {
    m_url = url;
    curl_easy_setopt(m_handle.get(), CURLOPT_URL, qUtf8Printable(url));
}

QByteArray HttpGet::perform() {
    Reply reply{{}, m_largestReply};
    curl_easy_setopt(m_handle.get(), CURLOPT_WRITEDATA, &reply);
    if (const CURLcode result = curl_easy_perform(m_handle.get()); result != CURLE_OK) {
        throw Error(result == CURLE_WRITE_ERROR
                        ? Text::tr("the reply is larger than %1 MiB").arg(m_largestReply / mebibyte)
                        : QString::fromUtf8(curl_easy_strerror(result)));
    }
    return reply.body;
}

QByteArray HttpGet::fetch() {
    constexpr int mostRedirects = 3;
    for (int redirects = 0;; ++redirects) {
        QByteArray body = perform();
        long status = 0;
        const char* location = nullptr;
        curl_easy_getinfo(m_handle.get(), CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(m_handle.get(), CURLINFO_REDIRECT_URL, &location);
        if (status / 100 == 2) {
            return body;
        }
        if (location == nullptr || !m_followsRedirects || redirects == mostRedirects) {
            throw StatusError(status == 401 || status == 403
                                  ? Text::tr("status %1; check `username`, `password` and `headers`").arg(status)
                                  : Text::tr("status %1").arg(status),
                              body);
        }
        const QUrl from(m_url);
        const QUrl to(QString::fromUtf8(location));
        if (to.host() != from.host() || (to.scheme() != from.scheme() && to.scheme() != u"https")) {
            throw Error(Text::tr("it is redirected to %1; give that address if you trust it")
                            .arg(to.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery)));
        }
        setUrl(QString::fromUtf8(location));
    }
}

QString HttpGet::header(const QString& name) const {
    curl_header* found = nullptr;
    return curl_easy_header(m_handle.get(), qUtf8Printable(name), 0, CURLH_HEADER, -1, &found) == CURLHE_OK
               ? QString::fromUtf8(found->value)
               : QString();
}

void HttpGet::followLines(const std::function<void(const QByteArray&)>& onLine, const std::stop_token& stop) {
    Reply reply{{}, m_largestReply, onLine};
    const curl_xferinfo_callback isStopped = [](void* token, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return static_cast<const std::stop_token*>(token)->stop_requested() ? 1 : 0;
    };
    const auto set = [this](CURLoption option, auto value) { curl_easy_setopt(m_handle.get(), option, value); };
    set(CURLOPT_WRITEDATA, &reply);
    set(CURLOPT_TIMEOUT_MS, 0L);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, isStopped);
    set(CURLOPT_XFERINFODATA, &stop);
    curl_easy_perform(m_handle.get());
}

} // namespace kneepoint
