#include "core/load/script/extraction.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/load/script/json_path.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

using Matches = std::vector<std::string>;

Matches matchesOf(const QRegularExpression& pattern, const QByteArray& body, std::size_t most) {
    Matches found;
    for (auto matches = pattern.globalMatch(QString::fromUtf8(body)); found.size() < most && matches.hasNext();) {
        found.push_back(matches.next().captured(std::min(1, pattern.captureCount())).toStdString());
    }
    return found;
}

} // namespace

Extraction::Extraction(const QString& rule) {
    const QString start = rule.section(':', 0, 0).simplified().toLower();
    m_takesAny = start.startsWith("any ");
    const QString source = start.mid(m_takesAny ? 4 : 0);
    const QString what = rule.section(':', 1).trimmed();
    const std::size_t most = m_takesAny ? std::numeric_limits<std::size_t>::max() : 1;
    if (what.isEmpty() || !QStringList{"json", "html", "header", "cookie", "regex"}.contains(source)) {
        throw InputError(
            Text::tr("a rule starts with json:, html:, header:, cookie: or regex:, as in \"json: items[0].id\""));
    }
    if (source == u"json") {
        const JsonPath path(what);
        m_takesAny = path.hasWildcard();
        m_matches = [path](ReplyView& reply) { return path.matchesIn(reply.body); };
    } else if (source == u"html") {
        m_matches = [query = HtmlQuery(what), most](ReplyView& reply) { return reply.html().matches(query, most); };
    } else if (source == u"regex") {
        const QRegularExpression pattern(what);
        if (!pattern.isValid()) {
            throw InputError(Text::tr("the regular expression is not valid (%1)").arg(pattern.errorString()));
        }
        m_matches = [pattern, most](ReplyView& reply) { return matchesOf(pattern, reply.body, most); };
    } else {
        m_readsBody = false;
        m_matches = [name = what.toUtf8(),
                     lookUp = source == u"header" ? &ReplyView::header : &ReplyView::cookie](ReplyView& reply) {
            const auto found = reply.*lookUp ? (reply.*lookUp)(name) : std::nullopt;
            return found ? Matches{*found} : Matches();
        };
    }
}

std::optional<std::string> Extraction::takeFrom(ReplyView& reply, Dice& dice) const {
    Matches found = m_matches(reply);
    if (found.empty()) {
        return std::nullopt;
    }
    return std::move(found[m_takesAny ? dice.below(found.size()) : 0]);
}

} // namespace kneepoint
