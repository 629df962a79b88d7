#pragma once

#include "core/common/error.h"
#include "core/experiment/run_record.h"
#include "core/metrics/run_seconds.h"

namespace kneepoint {

struct Imported {
    RunRecord run{};
    RunSeconds seconds{};
    /// Where one file's load rose: the same, cut into stages.
    std::shared_ptr<Imported> ramp{};
};

/// Is told the share that has been read, from 0 to 1, and returns false to give up.
using ImportProgress = std::function<bool(double)>;

/// What the user says that a table's columns hold, by their headings. Each is one of `columnMeanings`.
using ColumnChoices = QMap<QString, QString>;

struct ImportOptions {
    /// One for each test, instead of the level that it states.
    QList<int> levels{};
    ImportProgress progress{};
    ColumnChoices columns{};
    /// A table with a column that is not understood is then not imported without it.
    bool asksAboutColumns = false;
};

/// Asking again with `levels` would mend it.
class UnknownLevels : public InputError {
public:
    using InputError::InputError;
};

struct ColumnPreview {
    QString heading;
    QStringList firstCells;
    /// Empty if it is not understood.
    QString meaning;
};

/// Asking again with `columns` would mend it.
class UnknownColumns : public InputError {
public:
    UnknownColumns(const QString& message, QList<ColumnPreview> preview)
        : InputError(message), columns(std::move(preview)) {}

    QList<ColumnPreview> columns;
};

/// Tells the formats apart by content. Several tests of one level each become the stages of one run, and logs of
/// `docker stats` among them give those stages their CPU, in order. Throws InputError with the file and the cause.
Imported importFiles(const QStringList& paths, const ImportOptions& options = {});

} // namespace kneepoint
