#include "core/load/http/redirect.h"

#include "core/load/address.h"

namespace kneepoint {
namespace {

bool turnsIntoGet(const QByteArray& method, int status) {
    return status == 303 ? method != "GET" && method != "HEAD" : (status == 301 || status == 302) && method == "POST";
}

auto originOf(const QUrl& url) {
    return std::tuple(url.scheme(), url.host(), url.port(usesTls(url) ? 443 : 80));
}

} // namespace

bool isRedirect(int status) {
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

HttpOptions redirectedRequest(HttpOptions request, int status, const QUrl& target) {
    if (turnsIntoGet(request.method, status)) {
        request.method = "GET";
        request.body.clear();
        request.headers.removeIf(
            [](const auto& header) { return header.key().startsWith("Content-", Qt::CaseInsensitive); });
    }
    if (originOf(target) != originOf(request.url)) {
        request.removeHeader("Authorization");
        request.removeHeader("Cookie");
    }
    // A typed Host stands for the machine in the URL, on any of its ports.
    if (target.host() != request.url.host()) {
        request.removeHeader("Host");
    }
    request.url = target;
    return request;
}

} // namespace kneepoint
