#pragma once

#include <QStringList>

namespace kneepoint {

class Database;

/// The statements that take a store from each version to the next, starting from an empty file. A released step is
/// never edited; a change is a new step.
using Migrations = QList<QStringList>;
const Migrations& storeMigrations();

/// Brings the store up to date in one transaction. Throws InputError, changing nothing, for a file that is another
/// program's or a newer Kneepoint's.
void migrate(Database& database, const Migrations& migrations);

} // namespace kneepoint
