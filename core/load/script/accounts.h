#pragma once

#include "core/experiment/kind.h"
#include "core/load/script/text_template.h"

namespace kneepoint {

/// `accounts` and `share_accounts`.
Fields accountFields();

/// A CSV file with a row for each user.
class Accounts {
public:
    /// Reads the columns that `keys` name, from the file that the settings name, if any. Throws InputError, which
    /// never quotes a row.
    Accounts(const Settings& settings, QStringList keys);

    /// What the user with this number, counted from zero, starts out knowing.
    [[nodiscard]] Values valuesFor(int user) const;

    /// How many users can have an account of their own; empty if there is no such limit.
    [[nodiscard]] std::optional<int> mostUsers() const;
    void limit(WorkloadTraits& traits) const;

private:
    QStringList m_keys;
    QList<QStringList> m_rows;
    bool m_shared;
};

} // namespace kneepoint
