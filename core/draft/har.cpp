#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/draft/recording.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace kneepoint {
namespace {

QDateTime startOf(const QJsonValue& entry) {
    return QDateTime::fromString(entry["startedDateTime"].toString(), Qt::ISODateWithMs);
}

NamedTexts namedTexts(const QJsonValue& list) {
    return fromJsonArray(
        list, [](const QJsonValue& each) { return std::pair(each["name"].toString(), each["value"].toString()); });
}

QList<FormPart> partsOfText(const QString& body, const QString& type) {
    static const QRegularExpression head(
        R"re(^\r\ncontent-disposition:[^\r]*?\bname="([^"]*)"(?:; filename="([^"]*)")?(?:\r\ncontent-type: *([^\r]*))?.*?\r\n\r\n)re",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    QList<FormPart> parts;
    for (const QString& part : body.split("--" + type.section("boundary=", 1).remove('"'))) {
        if (const auto match = head.match(part); match.hasMatch()) {
            const QString content = part.mid(match.capturedEnd(), part.size() - match.capturedEnd() - 2);
            parts.append({match.captured(1), match.captured(2).isEmpty() ? content : QString(), match.captured(2),
                          match.captured(3)});
        }
    }
    return parts;
}

/// Browsers leave files out of a recording, and some give a form only as its fields.
void completeBody(RecordedRequest& request, const QJsonValue& postData, QStringList& notes) {
    const QString type = textNamed(request.headers, "Content-Type");
    const QString length = textNamed(request.headers, "Content-Length");
    const bool isWhole = length.isEmpty() ? !request.body.isEmpty() && !request.body.contains("filename=")
                                          : length.toLongLong() == request.body.toUtf8().size();
    if (isWhole) {
        return;
    }
    if (type.startsWith("multipart/", Qt::CaseInsensitive)) {
        request.parts = !request.body.isEmpty()
                            ? partsOfText(std::exchange(request.body, {}), type)
                            : fromJsonArray(postData["params"], [](const QJsonValue& each) {
                                  return FormPart{each["name"].toString(), each["value"].toString(),
                                                  each["fileName"].toString(), each["contentType"].toString()};
                              });
    } else if (request.body.isEmpty()) {
        QStringList fields;
        for (const auto& [name, value] : namedTexts(postData["params"])) {
            fields << QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
        }
        request.body = fields.join('&');
    }
    for (FormPart& part : request.parts) {
        // The name comes from a stranger's recording, so it must not lead to a file elsewhere.
        part.file = QFileInfo(part.file).fileName();
        if (!part.file.isEmpty()) {
            notes << Text::tr("The uploaded file %1 is not in the recording. Put it beside the experiment file.")
                         .arg(part.file);
        }
    }
    if (request.parts.isEmpty() && length.toLongLong() > 0 && postData["params"].toArray().isEmpty()) {
        notes << Text::tr("The recording does not have the %1 bytes that were sent to %2 as they were. Give that step "
                          "a `body_file`.")
                     .arg(length.left(20), QUrl(request.url).path().left(60));
    }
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
                             .started = startOf(entry),
                             .millis = entry["time"].toDouble()};
    if (content["encoding"] == "base64") {
        recorded.replyBody = QString::fromUtf8(QByteArray::fromBase64(recorded.replyBody.toLatin1()));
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

bool cameFromCache(const QJsonValue& entry) {
    // The first is Chrome's mark, and the second Safari's.
    return entry["_fromCache"].isString() || entry["_fromCache"] == true ||
           entry["_fetchType"].toString().endsWith("Cache");
}

bool hasCredentials(const RecordedRequest& request) {
    return !textNamed(request.headers, "Cookie").isEmpty() || !textNamed(request.headers, "Authorization").isEmpty();
}

QString hostOf(const QJsonValue& entry) {
    return QUrl(entry["request"]["url"].toString()).host();
}

/// `api.shop.example` belongs to `www.shop.example`. Sharing only a public suffix such as `co.uk` is not enough.
bool isSameSite(const QString& host, const QString& main) {
    const QString site = main.startsWith("www.") || main.startsWith("app.") ? main.sliced(4) : main;
    return host == site || host.endsWith('.' + site);
}

} // namespace

Recording readHar(const QString& text, const QStringList& hosts) {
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
    leaveOut(cameFromCache,
             QT_TRANSLATE_N_NOOP("kneepoint::Text", "Left out: %n request(s) that the browser's cache answered."));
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
    if (entries.isEmpty()) {
        throw InputError(Text::tr("the HAR file has no answered request for a page or an API"));
    }
    std::ranges::stable_sort(entries, {}, startOf);
    for (const QJsonValue& entry : std::as_const(entries)) {
        const QString host = hostOf(entry);
        recording.hosts[host] =
            hosts.isEmpty() ? isSameSite(host, hostOf(entries.first())) : hosts.contains(host, Qt::CaseInsensitive);
        if (recording.hosts[host]) {
            completeBody(recording.requests.emplace_back(requestOf(entry)), entry["request"]["postData"],
                         recording.notes);
        }
    }
    for (const QString& host : hosts) {
        if (!recording.hosts.contains(host.toLower())) {
            throw InputError(Text::tr("the HAR file has no request to %1; it has %2")
                                 .arg(host, recording.hosts.keys().mid(0, 20).join(", ")));
        }
    }
    if (const QStringList others = recording.hosts.keys(false); !others.isEmpty()) {
        recording.notes << Text::tr("Left out: the requests to %1.").arg(others.mid(0, 10).join(", "));
    }
    if (std::ranges::none_of(recording.requests, hasCredentials)) {
        recording.notes << Text::tr(
            "The recording has no credentials: no Cookie and no Authorization. Chrome leaves them out unless it is "
            "told to export sensitive data. A step that is sent to a login page will fail.");
    }
    return recording;
}

} // namespace kneepoint
