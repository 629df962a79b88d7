#pragma once

#include "core/common/time.h"
#include "core/load/http/request.h"

#include <memory>

namespace kneepoint {

/// One user's cookies.
class CookieJar {
public:
    CookieJar();
    Q_DISABLE_COPY_MOVE(CookieJar)
    ~CookieJar();

    void clear();
    /// For every path of that host.
    void add(const QString& host, const QByteArray& name, const QByteArray& value);
    /// Takes in the Set-Cookie headers of the reply to this request.
    void readReply(const Request& request, std::string_view head);

    /// Adds those that belong to its address. They replace typed ones of the same name.
    void addTo(Request& request);
    /// As it would be sent to this request's address.
    [[nodiscard]] std::optional<QByteArray> find(const Request& request, const QByteArray& name) const;

private:
    class Store;
    Store& changedStore();
    const std::string& headerFor(const Request& request);

    /// Made when the first cookie comes.
    std::unique_ptr<Store> m_store;
    /// The last header that was made. Asking the store costs a quarter of a request, and mostly gives the same.
    std::string m_header;
    std::string m_headerOrigin;
    Instant m_headerExpires;
};

} // namespace kneepoint
