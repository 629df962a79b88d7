#include "core/draft/credentials.h"

#include "core/common/tokens.h"
#include "core/experiment/credential_finder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

namespace kneepoint {
namespace {

// A shorter value could be in an earlier reply by chance.
constexpr qsizetype shortestToken = 6;

QString identifierOf(const QString& name) {
    static const QRegularExpression words("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");
    const QString joined = name.split(words, Qt::SkipEmptyParts).join('_').toLower().left(60);
    return joined.isEmpty() ? QStringLiteral("secret") : joined;
}

QString unique(const QString& name, const std::function<bool(const QString&)>& isTaken) {
    QString candidate = name;
    for (int number = 2; isTaken(candidate); ++number) {
        candidate = name + '_' + QString::number(number);
    }
    return candidate;
}

std::optional<QString> pathTo(const QString& wanted, const QJsonValue& json) {
    static const QRegularExpression bare(R"(^\w+$)");
    for (const QString& key : json.toObject().keys()) {
        if (const auto rest = pathTo(wanted, json[key])) {
            return (key.contains(bare) ? QString('.' + key) : QString("[\"" + key + "\"]")) + *rest;
        }
    }
    const QJsonArray items = json.toArray();
    for (qsizetype index = 0; index < items.size(); ++index) {
        if (const auto rest = pathTo(wanted, items[index])) {
            return QStringLiteral("[%1]").arg(index) + *rest;
        }
    }
    return json == wanted ? std::optional(QString()) : std::nullopt;
}

std::optional<QString> ruleFor(const QString& value, const RecordedRequest& earlier) {
    static const QRegularExpression tag(R"(<(input|meta)\s[^<>]*>)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression tagName(R"(\sname=["']?([^"'\s>]+))");
    for (const auto& [name, text] : earlier.replyHeaders) {
        const bool cookie = name.compare("Set-Cookie", Qt::CaseInsensitive) == 0;
        if (cookie ? QUrl::fromPercentEncoding(text.section(';', 0, 0).section('=', 1).toUtf8()) == value
                   : text == value) {
            return cookie ? "cookie: " + text.section('=', 0, 0) : "header: " + name;
        }
    }
    const QJsonDocument json = QJsonDocument::fromJson(earlier.replyBody.toUtf8());
    if (const auto path = pathTo(value, QJsonValue::fromVariant(json.toVariant()))) {
        return "json: " + path->mid(path->startsWith('.') ? 1 : 0);
    }
    for (const auto& match : tag.globalMatch(earlier.replyBody)) {
        const QString name = tagName.match(match.captured()).captured(1);
        if (!name.isEmpty() && match.captured().contains(value.toHtmlEscaped())) {
            const QString element = match.captured(1).toLower();
            return QStringLiteral("html: %1[name=\"%2\"]@%3")
                .arg(element, name, element == u"meta" ? "content" : "value");
        }
    }
    return std::nullopt;
}

} // namespace

CredentialFilter::CredentialFilter(const QList<RecordedRequest>& requests, QStringList taken)
    : m_requests(requests), m_taken(std::move(taken)) {}

QString CredentialFilter::plain(QString text) {
    return text.replace("{{", "{{{{").replace("${", "$${").replace(variableStart, "${env:").replace(variableEnd, '}');
}

QString CredentialFilter::field(const QString& name, const QString& value) {
    return isCredential(name, value) ? secret(name, value) : plain(value);
}

QString CredentialFilter::secret(const QString& name, const QString& value) {
    if (value.contains(variableStart)) {
        return plain(value);
    }
    if (const auto extracted = fromEarlierReply(name, value)) {
        return "{{" + *extracted + "}}";
    }
    QString variable = m_environment.key(value);
    if (variable.isEmpty()) {
        // The prefix keeps `pwd` and `user` apart from the shell's own variables.
        variable = unique("LOAD_" + identifierOf(name).toUpper(), [this](const QString& each) {
            return m_environment.contains(each) || m_taken.contains(each);
        });
        m_environment[variable] = value;
    }
    return "${env:" + variable + '}';
}

std::optional<QString> CredentialFilter::fromEarlierReply(const QString& name, const QString& value) {
    for (qsizetype index = m_current - 1; index >= 0 && value.size() >= shortestToken && !m_extracted.contains(value);
         --index) {
        if (const auto rule = ruleFor(value, m_requests[index])) {
            const QString key = unique(identifierOf(name), [known = m_extracted.values()](const QString& each) {
                return known.contains(each);
            });
            m_extractions[index][key] = QString(*rule).replace("${", "$${");
            m_extracted[value] = key;
        }
    }
    return m_extracted.contains(value) ? std::optional(m_extracted[value]) : std::nullopt;
}

QString CredentialFilter::header(const QString& name, const QString& value) {
    if (const qsizetype length = schemeLength(value); length > 0) {
        const QString scheme = value.first(length).trimmed();
        return scheme + ' ' + secret(scheme + "_token", value.sliced(length));
    }
    return name.compare("Referer", Qt::CaseInsensitive) == 0 ? address(value) : field(name, value);
}

QString CredentialFilter::pairs(const QString& encoded) {
    QStringList parts = encoded.split('&');
    for (QString& part : parts) {
        const QString name = part.section('=', 0, 0);
        const QString value = part.section('=', 1);
        const auto decoded = [](const QString& text) { return QUrl::fromPercentEncoding(text.toUtf8()); };
        if (!isCredential(decoded(name), value) && credentialsInBody(decoded(value)).isEmpty()) {
            part = plain(part);
        } else if (const auto extracted = fromEarlierReply(decoded(name), decoded(value))) {
            part = plain(name) + "={{" + *extracted + "}}";
        } else {
            part = plain(name) + '=' + secret(decoded(name), value);
        }
    }
    return parts.join('&');
}

QString CredentialFilter::address(const QString& url) {
    const QString whole = url.section('#', 0, 0);
    QStringList segments = whole.section('?', 0, 0).split('/');
    for (qsizetype index = 0; index < segments.size(); ++index) {
        const QString segment = segments[index];
        const bool hasUser = index == 2 && whole.contains("://") && segment.contains('@') && segments[1].isEmpty();
        segments[index] = hasUser ? QString(secret("user_and_password", segment.section('@', 0, -2)) + '@' +
                                            plain(segment.section('@', -1)))
                          : withoutTokens(segment) != segment ? secret("token", segment)
                          : segment.contains(';')
                              ? QString(plain(segment.section(';', 0, 0)) + ';' +
                                        pairs(segment.section(';', 1).replace(';', '&')).replace('&', ';'))
                              : plain(segment);
    }
    return segments.join('/') + (whole.contains('?') ? QString('?' + pairs(whole.section('?', 1))) : QString());
}

QString CredentialFilter::body(const QString& text) {
    static const QRegularExpression form(R"(^[^\s={<\["]+=[^\r\n]*$)");
    if (text.contains(form)) {
        return pairs(text);
    }
    QString filtered;
    qsizetype copied = 0;
    for (const Credential& found : credentialsInBody(text)) {
        if (found.start >= copied) {
            filtered += plain(text.sliced(copied, found.start - copied)) +
                        secret(found.name, text.sliced(found.start, found.length));
            copied = found.end();
        }
    }
    return filtered + plain(text.sliced(copied));
}

} // namespace kneepoint
