#pragma once

#include "core/common/enum_names.h"
#include "core/common/time.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

#include <functional>

namespace kneepoint {

/// A statement about the target that was put to the test.
struct Check {
    /// The user's name for it, or one that is the same in every language.
    QString name{};
    QString workload{};
    /// Empty if it could not be measured, which is no pass.
    std::optional<bool> passed{};
    QString evidence{};

    [[nodiscard]] QJsonObject toJson() const;
    static Check fromJson(const QJsonValue& json);
};

/// A table that a probe or a check drew up.
struct EvidenceTable {
    /// What it shows. Like the columns, it is the same in every language.
    QString name{};
    QStringList columns{};
    QList<QJsonArray> rows{};
    /// The probe or check.
    QString source{};
    /// Empty if it covers the run.
    std::optional<int> stage{};

    [[nodiscard]] QJsonValue cell(qsizetype row, const QString& column) const {
        return rows[row].at(columns.indexOf(column));
    }
};

/// Something that happened.
struct Event {
    enum class Kind { Command, Action, Down, Recovered, Firing, Resolved, Restart, Gone, OomKill };

    Kind kind = Kind::Command;
    /// Since the run began.
    Nanos at{0};
    /// The hook, alert or container, or why a poll failed.
    QString subject{};
    /// How long a command ran, or how long the outage or alert that this ends had lasted.
    std::optional<Nanos> length{};
    /// Why a command failed.
    QString failure{};
    QString output{};
    /// The probe that saw it.
    QString source{};
};
constexpr EnumNames<Event::Kind, 9> eventKindName{
    {"command", "action", "down", "recovered", "firing", "resolved", "restart", "gone", "oom_kill"}};

/// What a run keeps beside its figures to explain them. The checks of a stage are with that stage.
struct Evidence {
    QList<EvidenceTable> tables{};
    /// In the order of time.
    QList<Event> events{};
    QList<Check> checks{};

    [[nodiscard]] bool isEmpty() const { return tables.isEmpty() && events.isEmpty() && checks.isEmpty(); }
    void merge(const Evidence& more);
    /// Passes every text that came from outside through `clean`.
    void rewrite(const std::function<QString(const QString&)>& clean);

    [[nodiscard]] QJsonObject toJson() const;
    static Evidence fromJson(const QJsonObject& json);
};

} // namespace kneepoint
