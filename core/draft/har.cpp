#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/draft/recording.h"

#include <QRegularExpression>
#include <QUrl>

namespace kneepoint {
namespace {

NamedTexts namedTexts(const QJsonValue& list) {
    return fromJsonArray(
        list, [](const QJsonValue& each) { return std::pair(each["name"].toString(), each["value"].toString()); });
}

RecordedRequest requestOf(const QJsonValue& entry) {
    const QJsonValue request = entry["request"];
    const QJsonValue content = entry["response"]["content"];
    RecordedRequest recorded{.method = request["method"].toString().toUpper(),
                             .url = request["url"].toString(),
                             .headers = namedTexts(request["headers"]),
                             .body = request["postData"]["text"].toString(),
                             .status = entry["response"]["status"].toInt(),
                             .replyHeaders = namedTexts(entry["response"]["headers"]),
                             .replyBody = content["text"].toString(),
                             .started = QDateTime::fromString(entry["startedDateTime"].toString(), Qt::ISODateWithMs),
                             .millis = entry["time"].toDouble()};
    if (content["encoding"] == "base64") {
        recorded.replyBody = QString::fromUtf8(QByteArray::fromBase64(recorded.replyBody.toLatin1()));
    }
    if (recorded.body.isEmpty()) {
        QStringList fields;
        for (const auto& [name, value] : namedTexts(request["postData"]["params"])) {
            fields << QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
        }
        recorded.body = fields.join('&');
    }
    if (const QString type = request["postData"]["mimeType"].toString();
        !type.isEmpty() && textNamed(recorded.headers, "Content-Type").isEmpty()) {
        recorded.headers.emplace_back("Content-Type", type);
    }
    return recorded;
}

bool isAsset(const QJsonValue& entry) {
    static const QRegularExpression type("^(image|font|audio|video)/|css|javascript|wasm");
    static const QRegularExpression suffix(R"(\.(css|m?js|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf)$)");
    return entry["request"]["method"] == "GET" && (entry["response"]["content"]["mimeType"].toString().contains(type) ||
                                                   QUrl(entry["request"]["url"].toString()).path().contains(suffix));
}

/// `api.shop.example` belongs to `www.shop.example`. Sharing only a public suffix such as `co.uk` is not enough.
bool isSameSite(const QString& host, const QString& main) {
    const QString site = main.startsWith("www.") || main.startsWith("app.") ? main.sliced(4) : main;
    return host == site || host.endsWith('.' + site);
}

} // namespace

Recording readHar(const QString& text) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text.toUtf8(), &error);
    if (!document["log"]["entries"].isArray()) {
        throw InputError(error.error == QJsonParseError::NoError
                             ? Text::tr("this JSON is not a HAR file: it has no `log.entries`")
                             : Text::tr("this is not a whole HAR file (%1)").arg(error.errorString()));
    }
    QList<QJsonValue> entries =
        fromJsonArray(document["log"]["entries"], [](const QJsonValue& entry) { return entry; });
    Recording recording;
    const auto leaveOut = [&](const auto& test, const char* note) {
        if (const qsizetype count = entries.removeIf(test); count > 0) {
            recording.notes << Text::tr(note, nullptr, static_cast<int>(count));
        }
    };
    leaveOut(isAsset, QT_TRANSLATE_N_NOOP("kneepoint::Text", "Left out: %n image(s), style(s) or script(s)."));
    leaveOut(
        [](const QJsonValue& entry) {
            return entry["response"]["status"] == 101 ||
                   entry["response"]["content"]["mimeType"].toString().contains("event-stream");
        },
        QT_TRANSLATE_N_NOOP("kneepoint::Text",
                            "Left out: %n socket(s) or stream(s). Add a step or a workload for each."));
    leaveOut(
        [](const QJsonValue& entry) {
            const int status = entry["response"]["status"].toInt();
            return status < 200 || status >= 400 || !entry["request"]["url"].toString().startsWith("http");
        },
        QT_TRANSLATE_N_NOOP("kneepoint::Text", "Left out: %n request(s) that failed or never reached a server."));
    std::ranges::transform(entries, std::back_inserter(recording.requests), requestOf);
    if (recording.requests.isEmpty()) {
        throw InputError(Text::tr("the HAR file has no answered request for a page or an API"));
    }
    std::ranges::stable_sort(recording.requests, {}, &RecordedRequest::started);
    QStringList others;
    recording.requests.removeIf(
        [&, main = QUrl(recording.requests.first().url).host()](const RecordedRequest& request) {
            const QString host = QUrl(request.url).host();
            return !isSameSite(host, main) && !(others << host).isEmpty();
        });
    others.removeDuplicates();
    if (!others.isEmpty()) {
        recording.notes << Text::tr("Left out: the requests to %1.").arg(others.mid(0, 10).join(", "));
    }
    return recording;
}

} // namespace kneepoint
