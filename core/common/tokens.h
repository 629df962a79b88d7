#pragma once

#include <QRegularExpression>

namespace kneepoint {

/// Servers quote the JSON Web Token that they refuse, and it may be good elsewhere or later.
inline QString withoutTokens(QString text) {
    static const QRegularExpression token(R"(eyJ[\w-]+\.[\w.-]+)");
    return text.replace(token, QStringLiteral("…"));
}

} // namespace kneepoint
