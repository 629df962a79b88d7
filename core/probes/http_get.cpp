#include "core/probes/http_get.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"

#include <QFile>

#include <curl/curl.h>

namespace kneepoint {
namespace {

struct Reply {
    QByteArray body;
    qint64 largest;

    static std::size_t append(const char* data, std::size_t, std::size_t size, void* self) {
        auto* reply = static_cast<Reply*>(self);
        return reply->body.append(data, static_cast<qsizetype>(size)).size() > reply->largest ? 0 : size;
    }
};

} // namespace

HttpGet::HttpGet(const QString& url, const Options& options)
    : m_handle(curl_easy_init(), curl_easy_cleanup), m_largestReply(options.largestReply) {
    curl_slist* headers = nullptr;
    for (const auto& [name, value] : options.headers.asKeyValueRange()) {
        headers = curl_slist_append(headers, qUtf8Printable(QString(name + ": " + value).simplified()));
    }
    m_headers = std::shared_ptr<curl_slist>(headers, curl_slist_free_all);
    const auto set = [this](CURLoption option, auto value) { curl_easy_setopt(m_handle.get(), option, value); };
    set(CURLOPT_URL, qUtf8Printable(url));
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_PROXY, "");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_HTTPHEADER, headers);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(options.timeout.count()));
    set(CURLOPT_WRITEFUNCTION, &Reply::append);
    set(CURLOPT_SSL_VERIFYPEER, options.verifyTls ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, options.verifyTls ? 2L : 0L);
    if (!options.caFile.isEmpty()) {
        set(CURLOPT_CAINFO, QFile::encodeName(options.caFile).constData());
    }
    if (!options.username.isEmpty()) {
        set(CURLOPT_USERNAME, qUtf8Printable(options.username));
        set(CURLOPT_PASSWORD, qUtf8Printable(options.password));
    }
}

QByteArray HttpGet::fetch() {
    Reply reply{{}, m_largestReply};
    curl_easy_setopt(m_handle.get(), CURLOPT_WRITEDATA, &reply);
    if (const CURLcode result = curl_easy_perform(m_handle.get()); result != CURLE_OK) {
        throw Error(result == CURLE_WRITE_ERROR
                        ? Text::tr("the reply is larger than %1 MiB").arg(m_largestReply / mebibyte)
                        : QString::fromUtf8(curl_easy_strerror(result)));
    }
    long status = 0;
    curl_easy_getinfo(m_handle.get(), CURLINFO_RESPONSE_CODE, &status);
    if (status != 200) {
        throw Error(status == 401 || status == 403
                        ? Text::tr("status %1; check `username`, `password` and `headers`").arg(status)
                        : Text::tr("status %1").arg(status));
    }
    return reply.body;
}

} // namespace kneepoint
