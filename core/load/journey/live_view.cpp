#include "core/load/journey/live_view.h"

#include "core/common/json.h"

namespace kneepoint {

std::optional<LivePage> LivePage::read(const HtmlPage& html, const QUrl& url) {
    // A view that a template embeds is not marked as the main one.
    static const std::array views{QStringLiteral("[data-phx-main]"), QStringLiteral("[data-phx-session]")};
    for (const QString& view : views) {
        const auto attribute = [&](const QString& name) {
            return html.find(HtmlQuery(view + '@' + name)).value_or(QString());
        };
        if (const QString id = attribute("id"); !id.isEmpty()) {
            return LivePage{url, id, attribute("data-phx-session"), attribute("data-phx-static"),
                            html.find(HtmlQuery("meta[name=csrf-token]@content")).value_or(QString())};
        }
    }
    return std::nullopt;
}

QUrl LivePage::socketUrl(QUrl socket) const {
    const QString token = "_csrf_token=" + QUrl::toPercentEncoding(csrfToken);
    socket.setQuery(socket.hasQuery() ? QString(socket.query(QUrl::FullyEncoded) + '&' + token) : token);
    return socket;
}

QByteArray LivePage::joinPayload() const {
    return compactJson({{"url", url.toString(QUrl::FullyEncoded)},
                        {"params", QJsonObject{{"_csrf_token", csrfToken}, {"_mounts", 0}, {"_mount_attempts", 0}}},
                        {"session", session},
                        {"static", staticToken.isEmpty() ? QJsonValue() : staticToken},
                        {"sticky", false}});
}

QByteArray liveEventPayload(const QString& type, const QString& event, const QByteArray& value, int component) {
    QJsonObject payload{{"type", type}, {"event", event}};
    if (component != 0) {
        payload["cid"] = component;
    }
    return compactJson(payload).chopped(1) + ",\"value\":" + value + '}';
}

} // namespace kneepoint
