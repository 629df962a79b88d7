#pragma once

#include <QHash>
#include <QMap>
#include <QStringList>

namespace kneepoint {

/// What one user knows: its row of the accounts file, and what it took from replies.
class Values {
public:
    /// Names match whatever their letter case, spaces and punctuation, so that "User ID" is `user_id`.
    static QString keyOf(const QString& name);

    void set(const QString& key, const QString& value) { m_named[key] = value; }
    /// Takes a key, or `$user`, `$iteration` or `$uuid`.
    QString get(const QString& key);

    /// `$uuid` stays the same within a step, so that a reply can be told by it.
    void beginStep() { m_uuid.clear(); }

    int user = 1;
    qint64 iteration = 0;

private:
    QHash<QString, QString> m_named;
    QString m_uuid;
};

/// Text with `{{name}}` in it, filled in for each user. `{{{{` stands for a literal `{{`.
class TextTemplate {
public:
    /// How a value is written so that it stays a value.
    enum class Escape { None, Percent, Json, Header, Address };

    TextTemplate() = default;
    TextTemplate(const QString& text, Escape escape);
    /// For a message or a body: JSON's escapes if it looks like JSON.
    static TextTemplate ofMessage(const QString& text);
    static bool looksLikeJson(const QString& text);

    [[nodiscard]] QString fill(Values& values) const;
    /// With the same text for every value, to check its form.
    [[nodiscard]] QString sample(const QString& value) const { return m_literals.join(value); }

    [[nodiscard]] bool isEmpty() const { return m_keys.isEmpty() && m_literals.first().isEmpty(); }
    [[nodiscard]] bool isConstant() const { return m_keys.isEmpty(); }
    [[nodiscard]] bool startsWithValue() const { return !m_keys.isEmpty() && m_literals.first().isEmpty(); }
    /// The values that it needs, other than the built-in ones.
    [[nodiscard]] QStringList keys() const;

private:
    /// One more than there are keys.
    QStringList m_literals{QString()};
    QStringList m_keys;
    Escape m_escape = Escape::None;
};

using TemplateMap = QMap<QString, TextTemplate>;
TemplateMap templatesOf(const QMap<QString, QString>& texts, TextTemplate::Escape escape);
QMap<QString, QString> fillAll(const TemplateMap& templates, Values& values);
QStringList keysIn(const TemplateMap& templates);
/// As `application/x-www-form-urlencoded`.
QByteArray encodeForm(const QMap<QString, QString>& fields);

} // namespace kneepoint
