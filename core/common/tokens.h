#pragma once

#include <QRegularExpression>

namespace kneepoint {

/// Whether a header, key or column of this name probably holds a secret.
inline bool namesCredential(const QString& name) {
    static const QRegularExpression credential(
        "authorization|cookie|token|secret|passw|passphrase|^pass$|pwd|(api|admin|access)[-_]?key",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(credential);
}

/// Servers quote the JSON Web Token that they refuse, and it may be good elsewhere or later.
inline QString withoutTokens(QString text) {
    static const QRegularExpression token(R"(eyJ[\w-]+\.[\w.-]+)");
    return text.replace(token, QStringLiteral("…"));
}

} // namespace kneepoint
