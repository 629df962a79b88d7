#include "core/load/script/extraction.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

using Found = std::optional<QString>;

/// Keys as strings and positions as numbers.
QList<QJsonValue> parsePath(const QString& path) {
    static const QRegularExpression part(
        R"re(\G(?:^\$|\.?([^.\[\]*]+)|\[(-?\d{1,9})\]|\[(?|"([^"]*)"|'([^']*)')\]))re");
    QList<QJsonValue> parts;
    qsizetype consumed = 0;
    for (const auto& match : part.globalMatch(path)) {
        consumed = match.capturedEnd();
        if (const int group = match.lastCapturedIndex(); group > 0) {
            parts << (group == 2 ? QJsonValue(match.captured(2).toInt()) : QJsonValue(match.captured(group)));
        }
    }
    if (consumed != path.size()) {
        throw InputError(Text::tr("`json:` takes a path such as items[0].id"));
    }
    return parts;
}

Found follow(QJsonValue value, const QList<QJsonValue>& path) {
    for (const QJsonValue& part : path) {
        if (!value.isArray()) {
            value = value[part.isString() ? part.toString() : QString::number(part.toInt())];
            continue;
        }
        bool numeric = true;
        const int index = part.isString() ? part.toString().toInt(&numeric) : part.toInt();
        value = numeric ? value[index < 0 ? value.toArray().size() + index : index] : QJsonValue();
    }
    if (value.isNull() || value.isUndefined()) {
        return std::nullopt;
    }
    return value.isString() ? value.toString() : QString::fromUtf8(jsonText(value));
}

} // namespace

const QJsonValue& ReplyView::json() {
    if (!m_json) {
        const QJsonDocument document = QJsonDocument::fromJson(body);
        m_json = document.isArray()    ? QJsonValue(document.array())
                 : document.isObject() ? QJsonValue(document.object())
                                       : QJsonValue();
    }
    return *m_json;
}

const HtmlPage& ReplyView::html() {
    return m_html ? *m_html : m_html.emplace(body);
}

Extraction::Extraction(const QString& rule) {
    const QString source = rule.section(':', 0, 0).trimmed().toLower();
    const QString what = rule.section(':', 1).trimmed();
    if (what.isEmpty() || !QStringList{"json", "html", "header", "cookie", "regex"}.contains(source)) {
        throw InputError(
            Text::tr("a rule starts with json:, html:, header:, cookie: or regex:, as in \"json: items[0].id\""));
    }
    if (source == u"json") {
        m_take = [path = parsePath(what)](ReplyView& reply) { return follow(reply.json(), path); };
    } else if (source == u"html") {
        m_take = [query = HtmlQuery(what)](ReplyView& reply) { return reply.html().find(query); };
    } else if (source == u"regex") {
        const QRegularExpression pattern(what);
        if (!pattern.isValid()) {
            throw InputError(Text::tr("the regular expression is not valid (%1)").arg(pattern.errorString()));
        }
        m_take = [pattern](ReplyView& reply) -> Found {
            const auto match = pattern.match(QString::fromUtf8(reply.body));
            return match.hasMatch() ? Found(match.captured(std::min(1, pattern.captureCount()))) : std::nullopt;
        };
    } else {
        m_readsBody = false;
        m_take = [what, lookUp = source == u"header" ? &ReplyView::header : &ReplyView::cookie](ReplyView& reply) {
            return reply.*lookUp ? (reply.*lookUp)(what) : std::nullopt;
        };
    }
}

} // namespace kneepoint
