#pragma once

#include "core/common/error.h"
#include "core/experiment/run_record.h"
#include "core/metrics/run_seconds.h"

namespace kneepoint {

/// The load of a tool that starts iterations at a rate.
struct Offering {
    double iterations = 0;
    double requestsEach = 0;
    double seconds = 0;

    [[nodiscard]] double rate() const { return iterations * requestsEach / seconds; }
};

struct Imported {
    RunRecord run{};
    RunSeconds seconds{};
    /// If the load rose during the test, this is the same test cut into stages.
    std::shared_ptr<Imported> ramp{};
    std::optional<Offering> offering{};
};

/// The callback gets the share that has been read, from 0 to 1, and returns false to cancel.
using ImportProgress = std::function<bool(double)>;

/// What the user says that a table's columns hold, by their headings. Each is one of `columnMeanings`.
using ColumnChoices = QMap<QString, QString>;

struct ImportOptions {
    /// One level for each test, which replaces the level that its file states.
    QList<int> levels{};
    ImportProgress progress{};
    ColumnChoices columns{};
    /// If this is set, a column that is not understood throws UnknownColumns instead of being ignored.
    bool asksAboutColumns = false;
};

/// A file does not state its level. Importing again with `ImportOptions::levels` fixes that.
class UnknownLevels : public InputError {
public:
    using InputError::InputError;
};

struct ColumnPreview {
    QString heading;
    QStringList firstCells;
    /// The meaning is empty if the column is not understood.
    QString meaning;
};

/// A table's columns are not understood. Importing again with `ImportOptions::columns` fixes that.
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
