#include "core/common/text.h"
#include "core/import/request_log.h"
#include <QJsonDocument>

namespace kneepoint {

Imported readK6Lines(TextSource& source) {
    RequestLog log;
    while (const auto next = source.nextLine()) {
        const QStringView line = next->trimmed();
        // Most lines are of metrics that are not needed, and parsing them would take most of the time.
        const bool wanted = line.contains(u"\"http_req_duration\"") || line.contains(u"\"vus\"") ||
                            line.contains(u"\"checks\"") || line.contains(u"iterations\"");
        if (line.isEmpty() || (!wanted && line.startsWith(u'{') && line.endsWith(u"}}}"))) {
            continue;
        }
        const QJsonDocument json = QJsonDocument::fromJson(line.toUtf8());
        if (!json.isObject()) {
            source.reject(Text::tr("this is not a line of JSON; the file may have been cut off"));
        }
        const QJsonValue data = json["data"];
        const QString metric = json["type"] == "Point" ? json["metric"].toString() : QString();
        const QDateTime time = QDateTime::fromString(data["time"].toString(), Qt::ISODateWithMs);
        const Millis at(time.isValid() ? time.toMSecsSinceEpoch() : -1);
        if (metric == u"vus") {
            log.addUsers(data["value"].toDouble(), at);
        } else if (metric == u"checks") {
            log.addCheck(data["value"].toDouble() != 0, at);
        } else if (metric == u"iterations") {
            log.addIteration();
        } else if (metric == u"dropped_iterations") {
            log.addDropped(data["value"].toDouble(), at);
        } else if (metric == u"http_req_duration") {
            if (at < 0ms || !data["value"].isDouble()) {
                source.reject(Text::tr("a sample lacks its time or its value"));
            }
            const QJsonValue tags = data["tags"];
            const auto status =
                tags["status"].isString() ? std::optional(tags["status"].toString().toInt()) : std::nullopt;
            const bool succeeded = tags["expected_response"].isString()
                                       ? tags["expected_response"] == "true"
                                       : status.value_or(200) >= 200 && status.value_or(200) < 400;
            const QString name = tags["name"].toString();
            log.add({at, data["value"].toDouble(), succeeded, status, name});
        }
    }
    return log.result("k6");
}

} // namespace kneepoint
