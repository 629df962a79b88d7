#pragma once

#include <QStringList>

/// What counts as a credential, for drafts, which leave them out, and for reports, which mask them.
namespace kneepoint {

/// A stretch of a text that holds a credential.
struct Credential {
    /// The header, key or flag that it is given for, if any.
    QString name;
    qsizetype start = 0;
    qsizetype length = 0;

    [[nodiscard]] qsizetype end() const { return start + length; }
};

/// Whether a header, cookie, parameter, field or variable probably holds a secret.
bool isCredential(const QString& name, const QString& value);

/// Whether a value is too short or too ordinary, like `postgres` or `1234`, to be known for a secret by itself.
bool isOrdinary(const QString& value);

/// The length of the `Bearer ` or the like that a header's value begins with, or zero.
qsizetype schemeLength(const QString& value);

/// In JSON, XML or a multipart form, in the order of the text. One may lie inside another.
QList<Credential> credentialsInBody(const QString& text);

/// In a command or a message a space ends a value, and in an address or a form it need not.
enum class TextSyntax { Value, Words };

/// In a body, an address, a connection string or a command, in no order. They may overlap.
QList<Credential> credentialsIn(const QString& text, TextSyntax syntax);

/// The value as it is, and as an address, a form, JSON or HTML would spell it.
QStringList spellingsOf(const QString& value);

} // namespace kneepoint
