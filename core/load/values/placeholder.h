#pragma once

#include "core/load/values/values.h"

#include <vector>

namespace kneepoint {

/// What stands between `{{` and `}}`: a value's name, or a built-in such as `$random(1,100)`.
class Placeholder {
public:
    explicit Placeholder(const QString& inside);

    /// Empty for a built-in. One that is misspelt counts as a name, so that the checks report it.
    [[nodiscard]] const QString& key() const { return m_key; }

    /// Null for a name that has no value. The text lasts until the next call.
    [[nodiscard]] const std::string* valueIn(Values& values) const;

private:
    enum class Kind { Named, User, Iteration, Sequence, Uuid, Timestamp, TimestampMs, Now, Random, Pick };

    bool readArguments(const QStringList& arguments);
    [[nodiscard]] qint64 numberIn(Values& values) const;

    Kind m_kind = Kind::Named;
    QString m_key;
    qint64 m_lowest = 0;
    qint64 m_highest = 0;
    std::vector<std::string> m_choices;
};

/// The built-ins as they are written.
QStringList builtInPlaceholders();

} // namespace kneepoint
