#include "core/metrics/evidence.h"

#include "core/common/json.h"

namespace kneepoint {
namespace {

QJsonObject tableToJson(const EvidenceTable& evidenceTable) {
    const auto rowToJson = [&](const QJsonArray& row) {
        QJsonObject json;
        for (qsizetype column = 0; column < evidenceTable.columns.size(); ++column) {
            json[evidenceTable.columns[column]] = row[column];
        }
        return json;
    };
    return {{"name", evidenceTable.name},
            {"source", evidenceTable.source},
            {"stage", orNull(evidenceTable.stage)},
            {"columns", toJsonArray(evidenceTable.columns)},
            {"rows", toJsonArray(evidenceTable.rows, rowToJson)}};
}

EvidenceTable tableFromJson(const QJsonValue& json) {
    const QStringList columns = json["columns"].toVariant().toStringList();
    const auto rowFromJson = [&](const QJsonValue& row) {
        return toJsonArray(columns, [&](const QString& column) { return row[column]; });
    };
    return {json["name"].toString(), columns, fromJsonArray(json["rows"], rowFromJson), json["source"].toString(),
            json["stage"].isDouble() ? std::optional(json["stage"].toInt()) : std::nullopt};
}

QJsonObject eventToJson(const Event& event) {
    return {{"kind", eventKindName(event.kind)},
            {"at_s", toSeconds(event.at)},
            {"subject", event.subject},
            {"length_s", event.length ? toSeconds(*event.length) : QJsonValue()},
            {"failure", event.failure},
            {"output", event.output},
            {"source", event.source}};
}

Event eventFromJson(const QJsonValue& json) {
    const auto length = numberIn(json["length_s"]);
    return {eventKindName.parse(json["kind"].toString()).value_or(Event::Kind::Command),
            fromSeconds(json["at_s"].toDouble()),
            json["subject"].toString(),
            length ? std::optional(fromSeconds(*length)) : std::nullopt,
            json["failure"].toString(),
            json["output"].toString(),
            json["source"].toString()};
}

} // namespace

QJsonObject Check::toJson() const {
    return {{"name", name}, {"workload", workload}, {"passed", orNull(passed)}, {"evidence", evidence}};
}

Check Check::fromJson(const QJsonValue& json) {
    return {json["name"].toString(), json["workload"].toString(),
            json["passed"].isBool() ? std::optional(json["passed"].toBool()) : std::nullopt,
            json["evidence"].toString()};
}

void Evidence::merge(const Evidence& more) {
    tables += more.tables;
    checks += more.checks;
    for (const Event& event : more.events) {
        events.insert(std::ranges::upper_bound(std::as_const(events), event.at, {}, &Event::at), event);
    }
}

void Evidence::rewrite(const std::function<QString(const QString&)>& clean) {
    for (EvidenceTable& evidenceTable : tables) {
        for (QJsonArray& row : evidenceTable.rows) {
            row = toJsonArray(row,
                              [&](const QJsonValue& cell) { return cell.isString() ? clean(cell.toString()) : cell; });
        }
    }
    for (Event& event : events) {
        for (QString* text : {&event.subject, &event.failure, &event.output}) {
            *text = clean(*text);
        }
    }
    for (Check& check : checks) {
        check.evidence = clean(check.evidence);
    }
}

QJsonObject Evidence::toJson() const {
    return {{"exhibits", toJsonArray(tables, tableToJson)},
            {"moments", toJsonArray(events, eventToJson)},
            {"checks", toJsonArray(checks, &Check::toJson)}};
}

Evidence Evidence::fromJson(const QJsonObject& json) {
    return {fromJsonArray(json["exhibits"], tableFromJson), fromJsonArray(json["moments"], eventFromJson),
            fromJsonArray(json["checks"], Check::fromJson)};
}

} // namespace kneepoint
