#pragma once

#include "core/load/script/html.h"

#include <QJsonValue>

#include <functional>

namespace kneepoint {

/// A reply to take values from. It is parsed once at most, and only as far as needed.
class ReplyView {
public:
    using LookUp = std::function<std::optional<QString>(const QString& name)>;

    explicit ReplyView(QByteArray body, LookUp header = {}, LookUp cookie = {})
        : body(std::move(body)), header(std::move(header)), cookie(std::move(cookie)) {}

    const QJsonValue& json();
    const HtmlPage& html();

    QByteArray body;
    LookUp header;
    LookUp cookie;

private:
    std::optional<QJsonValue> m_json;
    std::optional<HtmlPage> m_html;
};

/// A rule such as `json: items[0].id`, `html: meta[name=csrf-token]@content`, `header: Location`, `cookie: token` or
/// `regex: id=(\d+)`.
class Extraction {
public:
    /// Throws InputError.
    explicit Extraction(const QString& rule);

    [[nodiscard]] std::optional<QString> takeFrom(ReplyView& reply) const { return m_take(reply); }
    [[nodiscard]] bool readsBody() const { return m_readsBody; }

private:
    std::function<std::optional<QString>(ReplyView&)> m_take;
    bool m_readsBody = true;
};

} // namespace kneepoint
