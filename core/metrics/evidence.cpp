#include "core/metrics/evidence.h"

#include "core/common/json.h"

namespace kneepoint {
namespace {

QJsonObject exhibitToJson(const Exhibit& exhibit) {
    const auto rowToJson = [&](const QJsonArray& row) {
        QJsonObject json;
        for (qsizetype column = 0; column < exhibit.columns.size(); ++column) {
            json[exhibit.columns[column]] = row[column];
        }
        return json;
    };
    return {{"name", exhibit.name},
            {"source", exhibit.source},
            {"stage", orNull(exhibit.stage)},
            {"columns", toJsonArray(exhibit.columns)},
            {"rows", toJsonArray(exhibit.rows, rowToJson)}};
}

Exhibit exhibitFromJson(const QJsonValue& json) {
    const QStringList columns = json["columns"].toVariant().toStringList();
    const auto rowFromJson = [&](const QJsonValue& row) {
        return toJsonArray(columns, [&](const QString& column) { return row[column]; });
    };
    return {json["name"].toString(), columns, fromJsonArray(json["rows"], rowFromJson), json["source"].toString(),
            json["stage"].isDouble() ? std::optional(json["stage"].toInt()) : std::nullopt};
}

QJsonObject momentToJson(const Moment& moment) {
    return {{"kind", momentKindName(moment.kind)},
            {"at_s", toSeconds(moment.at)},
            {"subject", moment.subject},
            {"length_s", moment.length ? toSeconds(*moment.length) : QJsonValue()},
            {"failure", moment.failure},
            {"output", moment.output},
            {"source", moment.source}};
}

Moment momentFromJson(const QJsonValue& json) {
    const auto length = numberIn(json["length_s"]);
    return {momentKindName.parse(json["kind"].toString()).value_or(Moment::Kind::Command),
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
    exhibits += more.exhibits;
    checks += more.checks;
    for (const Moment& moment : more.moments) {
        moments.insert(std::ranges::upper_bound(std::as_const(moments), moment.at, {}, &Moment::at), moment);
    }
}

void Evidence::rewrite(const std::function<QString(const QString&)>& clean) {
    for (Exhibit& exhibit : exhibits) {
        for (QJsonArray& row : exhibit.rows) {
            row = toJsonArray(row,
                              [&](const QJsonValue& cell) { return cell.isString() ? clean(cell.toString()) : cell; });
        }
    }
    for (Moment& moment : moments) {
        for (QString* text : {&moment.subject, &moment.failure, &moment.output}) {
            *text = clean(*text);
        }
    }
    for (Check& check : checks) {
        check.evidence = clean(check.evidence);
    }
}

QJsonObject Evidence::toJson() const {
    return {{"exhibits", toJsonArray(exhibits, exhibitToJson)},
            {"moments", toJsonArray(moments, momentToJson)},
            {"checks", toJsonArray(checks, &Check::toJson)}};
}

Evidence Evidence::fromJson(const QJsonObject& json) {
    return {fromJsonArray(json["exhibits"], exhibitFromJson), fromJsonArray(json["moments"], momentFromJson),
            fromJsonArray(json["checks"], Check::fromJson)};
}

} // namespace kneepoint
