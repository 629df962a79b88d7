#pragma once

#include "core/experiment/key_path.h"

#include <QHash>
#include <QJsonObject>

namespace kneepoint {

/// An experiment as it was written: nothing substituted, nothing validated, unknown keys kept.
class Document {
public:
    /// Throws InputError with the line of a syntax error. `path` may be empty.
    static Document parse(const QString& text, const QString& path = {});
    static Document load(const QString& path);

    [[nodiscard]] const QString& path() const { return m_path; }
    void setPath(const QString& path) { m_path = path; }

    /// The text that was parsed; empty once the document has been edited.
    [[nodiscard]] const QString& text() const { return m_text; }

    [[nodiscard]] const QJsonObject& root() const { return m_root; }
    [[nodiscard]] QJsonObject table(const KeyPath& place) const;
    [[nodiscard]] QJsonValue value(const KeyPath& place) const { return table(place).value(place.key); }
    [[nodiscard]] int count(const QString& section) const;

    /// The key's line, or its table's if the key is absent.
    [[nodiscard]] int line(const KeyPath& place) const;

    /// An undefined value removes the key.
    void setValue(const KeyPath& place, const QJsonValue& value);
    /// An index one past the last appends a table.
    void setTable(const KeyPath& place, const QJsonObject& table);
    void removeTable(const KeyPath& place);

private:
    QString m_path;
    QString m_text;
    QJsonObject m_root;
    QHash<QString, int> m_lines;
};

} // namespace kneepoint
