#pragma once

#include "core/load/http/body_template.h"
#include "core/load/http/request.h"

namespace kneepoint {

/// The one description of a request: that of the `http` workload, of a journey's step, and of a stream's handshake.
/// Its address, headers and body may hold values.
class RequestTemplate {
public:
    /// `usualHeaders` are sent unless the settings have their own. Throws SettingsFault.
    explicit RequestTemplate(const Settings& settings, QMap<QString, QString> usualHeaders = {});

    /// An address that begins with a value is a link, and starts from `page`. False if that makes no address.
    bool fill(Request& request, Values& values, const std::string& page = {}) const;

    /// The scheme, host and port, unless it is a link.
    [[nodiscard]] const QUrl& server() const { return m_server; }
    [[nodiscard]] const std::string& origin() const { return m_origin; }
    [[nodiscard]] bool isLink() const { return m_isLink; }
    [[nodiscard]] bool isConstant() const;
    [[nodiscard]] QStringList keys() const;
    [[nodiscard]] bool hasHeader(const QString& name) const;

    void check(const QStringList& schemes, Objections& require) const;
    /// What is allowed, but is probably not what the user means.
    [[nodiscard]] QList<Objection> warnings() const;

private:
    void readAddress(const QString& url);

    /// The typed ones and ours, as they are written.
    QMap<QString, QString> m_written;
    BodyTemplate m_body;
    bool m_hasBody;
    std::string m_method;
    bool m_isLink = false;
    bool m_hostVaries = false;
    QUrl m_server;
    std::string m_origin;
    /// Or the whole link.
    TextTemplate m_target;
    TextTemplate m_host;
    TextTemplate m_cookie;
    TextTemplate m_headers;
};

/// The hosts of `redirect_hosts`.
QStringList redirectHostsIn(const Settings& settings);

} // namespace kneepoint
