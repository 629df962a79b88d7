#include "core/load/script/text_template.h"

#include "core/common/json.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace kneepoint {
namespace {

bool isBuiltIn(const QString& key) {
    return key == u"$user" || key == u"$iteration" || key == u"$uuid";
}

} // namespace

QString Values::keyOf(const QString& name) {
    static const QRegularExpression decoration(R"([^\p{L}\p{N}$]+)");
    return name.toLower().remove(decoration);
}

QString Values::get(const QString& key) {
    if (!isBuiltIn(key)) {
        return m_named.value(key);
    }
    if (key != u"$uuid") {
        return QString::number(key == u"$user" ? user : iteration);
    }
    if (m_uuid.isEmpty()) {
        m_uuid = QUuid::createUuid().toString(QUuid::WithoutBraces);
    }
    return m_uuid;
}

TextTemplate::TextTemplate(const QString& text, Escape escape) : m_escape(escape) {
    static const QRegularExpression placeholder(R"(\{\{\{\{|\{\{ *(\$?[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99})\}\})");
    qsizetype copied = 0;
    for (const auto& match : placeholder.globalMatch(text)) {
        m_literals.last() += text.sliced(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        if (match.hasCaptured(1)) {
            m_keys << Values::keyOf(match.captured(1));
            m_literals << QString();
        } else {
            m_literals.last() += "{{";
        }
    }
    m_literals.last() += text.sliced(copied);
}

TextTemplate TextTemplate::ofMessage(const QString& text) {
    return {text, looksLikeJson(text) ? Escape::Json : Escape::None};
}

bool TextTemplate::looksLikeJson(const QString& text) {
    // Socket.IO puts digits before its JSON.
    static const QRegularExpression json(R"(^\s*\d*(\{\s*"|\[))");
    return text.contains(json);
}

QString TextTemplate::fill(Values& values) const {
    QString text = m_literals.first();
    for (qsizetype index = 0; index < m_keys.size(); ++index) {
        QString value = values.get(m_keys[index]);
        // A value that begins an address is a link that the server gave, with its slashes.
        if (m_escape == Escape::Percent || (m_escape == Escape::Address && !text.isEmpty())) {
            value = QString::fromLatin1(QUrl::toPercentEncoding(value));
        } else if (m_escape == Escape::Json) {
            value = jsonEscaped(value);
        } else if (m_escape == Escape::Header) {
            value.replace('\r', ' ').replace('\n', ' ').replace(QChar(), ' ');
        }
        text += value + m_literals[index + 1];
    }
    return text;
}

QStringList TextTemplate::keys() const {
    QStringList needed = m_keys;
    needed.removeIf(isBuiltIn);
    return needed;
}

TemplateMap templatesOf(const QMap<QString, QString>& texts, TextTemplate::Escape escape) {
    TemplateMap templates;
    for (const auto& [name, text] : texts.asKeyValueRange()) {
        templates.insert(name, {text, escape});
    }
    return templates;
}

QMap<QString, QString> fillAll(const TemplateMap& templates, Values& values) {
    QMap<QString, QString> texts;
    for (const auto& [name, text] : templates.asKeyValueRange()) {
        texts.insert(name, text.fill(values));
    }
    return texts;
}

QStringList keysIn(const TemplateMap& templates) {
    QStringList keys;
    for (const TextTemplate& text : templates) {
        keys << text.keys();
    }
    return keys;
}

QByteArray encodeForm(const QMap<QString, QString>& fields) {
    QByteArrayList pairs;
    for (const auto& [name, value] : fields.asKeyValueRange()) {
        pairs << QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
    }
    return pairs.join('&');
}

} // namespace kneepoint
