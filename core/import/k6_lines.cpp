#include "core/common/text.h"
#include "core/import/request_log.h"
#include <QJsonDocument>

namespace kneepoint {

Imported readK6Lines(TextSource& source) {
    RequestLog log;
    double checks = 0;
    double failedChecks = 0;
    while (const auto next = source.nextLine()) {
        const QStringView line = next->trimmed();
        // Most lines are of metrics that are not needed, and parsing them would take most of the time.
        const bool wanted =
            line.contains(u"\"http_req_duration\"") || line.contains(u"\"vus\"") || line.contains(u"\"checks\"");
        if (line.isEmpty() || (!wanted && line.startsWith(u'{') && line.endsWith(u"}}}"))) {
            continue;
        }
        const QJsonDocument json = QJsonDocument::fromJson(line.toUtf8());
        if (!json.isObject()) {
            source.reject(Text::tr("this is not a line of JSON; the file may have been cut off"));
        }
        const QJsonValue data = json["data"];
        const QString metric = json["type"] == "Point" ? json["metric"].toString() : QString();
        if (metric == u"vus") {
            log.addUsers(data["value"].toDouble());
        } else if (metric == u"checks") {
            ++checks;
            failedChecks += data["value"].toDouble() == 0 ? 1 : 0;
        } else if (metric == u"http_req_duration") {
            const QDateTime time = QDateTime::fromString(data["time"].toString(), Qt::ISODateWithMs);
            if (!time.isValid() || time.toMSecsSinceEpoch() < 0 || !data["value"].isDouble()) {
                source.reject(Text::tr("a sample lacks its time or its value"));
            }
            const QJsonValue tags = data["tags"];
            const auto status =
                tags["status"].isString() ? std::optional(tags["status"].toString().toInt()) : std::nullopt;
            const bool succeeded = tags["expected_response"].isString()
                                       ? tags["expected_response"] == "true"
                                       : status.value_or(200) >= 200 && status.value_or(200) < 400;
            const QString name = tags["name"].toString();
            log.add({Millis(time.toMSecsSinceEpoch()), data["value"].toDouble(), succeeded, status, name});
        }
    }
    Imported imported = log.result("k6");
    workloadOf(imported).figures.set(metric::failedCheckPercent, 100 * failedChecks / checks);
    return imported;
}

} // namespace kneepoint
