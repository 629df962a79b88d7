#pragma once

#include "core/import/text_source.h"

namespace kneepoint {

/// One reader for each format. Those of other tools give one stage, whose level is zero if the file does not state it.
/// Each throws InputError with the cause.
Imported readOwnExport(const QJsonObject& json);
Imported readK6Summary(const QJsonObject& json);
Imported readAutocannon(const QJsonObject& json);
Imported readVegeta(const QJsonObject& json);
Imported readOha(const QJsonObject& json);

Imported readK6Lines(TextSource& source);
Imported readJmeterCsv(TextSource& source, bool hasHeader);
Imported readJmeterXml(TextSource& source);
Imported readLocustStats(TextSource& source);
Imported readLocustHistory(TextSource& source);
Imported readDockerStats(TextSource& source);

constexpr auto dockerStatsKind = "docker-stats";
constexpr auto locustKind = "locust";

/// What another tool says of one level.
struct ToolResult {
    QString tool;
    LevelUnit unit = LevelUnit::Plain;
    std::optional<double> level{};
    std::optional<double> seconds{};
    Figures figures{};
    /// Facts in the tool's own terms. Nothing that could be a secret belongs here.
    QJsonObject report{};
};

Imported runOf(ToolResult result);
StageResult& stageOf(Imported& imported);
WorkloadResult& workloadOf(Imported& imported);

/// Sets the number of requests, and each kind of failure that is known as a share of it. Throws InputError if there are
/// none.
void setCounts(Figures& figures, std::optional<double> requests,
               const QList<std::pair<Metric, std::optional<double>>>& failures);

/// A test whose mean number of users is less than this share of its peak was not at one level.
constexpr double steadyShare = 0.8;
QString changingLoadWarning();

/// A request's name without the credentials and query that a URL may hold.
QString safeLabel(QStringView label);

} // namespace kneepoint
