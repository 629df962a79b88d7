#pragma once

#include "core/load/http/request_checks.h"
#include "core/load/script/text_template.h"

namespace kneepoint {

/// A request whose address, headers and body may hold a user's values.
class RequestTemplate {
public:
    /// Reads the keys of the `http` workload, and `form`.
    explicit RequestTemplate(const Settings& settings);

    /// An address that begins with a value is a link, and starts from `page`.
    [[nodiscard]] HttpOptions fill(Values& values, const QUrl& page = {}) const;

    /// With a stand-in for each value.
    [[nodiscard]] const HttpOptions& sample() const { return m_sample; }
    [[nodiscard]] bool isLink() const { return m_url.startsWithValue(); }
    [[nodiscard]] QStringList keys() const;

    void check(const QStringList& schemes, Objections& require) const;

    void addDefaultHeader(const QString& name, const QString& value);
    void allowHosts(const QStringList& hosts) { m_sample.redirectHosts << hosts; }

private:
    HttpOptions m_sample;
    TextTemplate m_url;
    TemplateMap m_headers;
    TextTemplate m_body;
    TemplateMap m_form;
};

} // namespace kneepoint
