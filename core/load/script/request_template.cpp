#include "core/load/script/request_template.h"

#include "core/common/text.h"

namespace kneepoint {
namespace {

using enum TextTemplate::Escape;

Settings withSampleUrl(const Settings& settings) {
    QJsonObject json = settings.json();
    json["url"] = TextTemplate(settings.text("url"), Address).sample("a");
    if (!settings.has("method")) {
        json["method"] = settings.has("body") || settings.has("form") ? "POST" : "GET";
    }
    return Settings(json);
}

} // namespace

RequestTemplate::RequestTemplate(const Settings& settings)
    : m_sample(withSampleUrl(settings)), m_url(settings.text("url"), Address),
      m_headers(templatesOf(settings.textMap("headers"), Header)), m_form(templatesOf(settings.textMap("form"), None)) {
    const QString body = settings.text("body");
    if (!m_form.isEmpty()) {
        addDefaultHeader("Content-Type", "application/x-www-form-urlencoded");
    } else if (TextTemplate::looksLikeJson(body)) {
        addDefaultHeader("Content-Type", "application/json");
    }
    const QString type = m_sample.header("Content-Type").toLower();
    m_body = {body, type.contains("json") ? Json : type.contains("urlencoded") ? Percent : None};
}

void RequestTemplate::addDefaultHeader(const QString& name, const QString& value) {
    if (!m_headers.keys().contains(name, Qt::CaseInsensitive)) {
        m_sample.headers[name] = value;
    }
}

HttpOptions RequestTemplate::fill(Values& values, const QUrl& page) const {
    HttpOptions request = m_sample;
    if (!m_url.isConstant()) {
        const QUrl filled(m_url.fill(values));
        request.url = (isLink() ? page.resolved(filled) : filled).adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
        if (request.url.path().isEmpty()) {
            request.url.setPath("/");
        }
    }
    for (const auto& [name, text] : m_headers.asKeyValueRange()) {
        if (!text.isConstant() || text.sample({}) != m_sample.headers[name]) {
            request.headers[name] = text.fill(values);
        }
    }
    request.body = m_form.isEmpty() ? m_body.fill(values).toUtf8() : encodeForm(fillAll(m_form, values));
    return request;
}

QStringList RequestTemplate::keys() const {
    return m_url.keys() + keysIn(m_headers) + m_body.keys() + keysIn(m_form);
}

void RequestTemplate::check(const QStringList& schemes, Objections& require) const {
    if (!isLink()) {
        const QUrl one(m_url.sample("1"));
        require(hasScheme(one, schemes), "url",
                Text::tr("`url` must start with %1:// and name a host and a valid port")
                    .arg(schemes.join(Text::tr(":// or "))));
        require(one.authority() == QUrl(m_url.sample("2")).authority(), "url",
                Text::tr("the host in `url` must be written out, so that it can be confirmed before any load"));
    }
    require(m_form.isEmpty() || m_body.isEmpty(), "form", Text::tr("give either `form` or `body`, not both"));
    checkRequest(m_sample, require);
}

} // namespace kneepoint
