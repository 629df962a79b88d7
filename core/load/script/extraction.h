#pragma once

#include "core/load/script/html.h"
#include "core/load/values/values.h"

#include <functional>

namespace kneepoint {

/// A reply to take values from. Its HTML is parsed once at most.
class ReplyView {
public:
    using LookUp = std::function<std::optional<std::string>(const QByteArray& name)>;

    explicit ReplyView(QByteArray body, LookUp header = {}, LookUp cookie = {})
        : body(std::move(body)), header(std::move(header)), cookie(std::move(cookie)) {}

    const HtmlPage& html() { return m_html ? *m_html : m_html.emplace(body); }

    QByteArray body;
    LookUp header;
    LookUp cookie;

private:
    std::optional<HtmlPage> m_html;
};

/// A rule such as `json: items[0].id`, `html: meta[name=csrf-token]@content`, `header: Location`, `cookie: token` or
/// `regex: id=(\d+)`. It takes the first match, or one at random if it begins with `any` or its path has a `*`.
class Extraction {
public:
    /// Throws InputError.
    explicit Extraction(const QString& rule);

    [[nodiscard]] std::optional<std::string> takeFrom(ReplyView& reply, Dice& dice) const;
    [[nodiscard]] bool readsBody() const { return m_readsBody; }

private:
    std::function<std::vector<std::string>(ReplyView&)> m_matches;
    bool m_takesAny = false;
    bool m_readsBody = true;
};

} // namespace kneepoint
