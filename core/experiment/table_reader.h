#pragma once

#include "core/experiment/resolve.h"

namespace kneepoint {

/// Reads the tables of a document, with its overrides, by their fields. It collects every fault with its line.
class TableReader {
public:
    TableReader(const ExperimentInputs& inputs, const Catalog& catalog);

    [[nodiscard]] const Document& document() const { return m_document; }
    /// Where relative paths start.
    [[nodiscard]] QString directory() const;
    [[nodiscard]] bool isOverridden(const KeyPath& place) const { return m_overridden.contains(place.path()); }
    Variables& variables() { return m_variables; }

    /// The values that are valid.
    Settings read(const KeyPath& place);
    /// The environment variables that the optional workload just read lacks. Any other table reports them as faults.
    QStringList takeUnset();

    void report(const KeyPath& place, const QString& message, Problem::Kind kind = Problem::Kind::Invalid);
    void warn(const KeyPath& place, const QString& message);
    [[nodiscard]] const Problems& problems() const { return m_problems; }
    [[nodiscard]] const Problems& warnings() const { return m_warnings; }
    /// Further faults are no longer noted.
    [[nodiscard]] bool isFull() const { return m_problems.size() >= mostProblems; }

private:
    static constexpr qsizetype mostProblems = 50;

    void apply(const QList<Override>& overrides);
    void checkShape();
    QStringList checkKeys(const KeyPath& place, const Fields& fields);
    QJsonArray readEntryList(const KeyPath& list, const Field& field);
    void warnOfCredentials(const KeyPath& place, const Field& field, const QJsonValue& written);
    void warnOfQuoting(const KeyPath& place, const Field& field, const QString& command);

    const Catalog& m_catalog;
    Document m_document;
    Variables m_variables;
    Problems m_problems;
    Problems m_warnings;
    QHash<QString, QString> m_overridden;
    QList<std::pair<KeyPath, UnsetVariable>> m_unset;
};

} // namespace kneepoint
