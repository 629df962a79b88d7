#pragma once

#include <QStringList>

namespace kneepoint {

/// A string, a number or a comment of a TOML file, and where it is written.
struct TomlPiece {
    enum class Type { String, Number, Comment };

    Type type = Type::String;
    /// The keys that lead to it, without positions in lists. A comment has none.
    QStringList keys{};
    /// With its escapes resolved.
    QString text{};
    /// Where in the file each character of `text` begins, and lastly where the text ends.
    QList<qsizetype> offsets{};
};

/// In the file's order, so that a part of one can be changed and the rest left as it is written. Throws InputError.
QList<TomlPiece> piecesOf(const QString& toml);

} // namespace kneepoint
