#include "core/draft/draft.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/draft/credentials.h"

#include <QRegularExpression>
#include <QTextStream>
#include <QUrl>

namespace kneepoint {
namespace {

constexpr qsizetype mostSteps = 200;
constexpr qsizetype longestBody = 500'000;
// Shorter gaps are the browser's own, not the user's.
constexpr double shortestThinkMs = 500;
constexpr double longestThinkMs = 60'000;

/// They belong to one connection, or would turn replies into a cache's 304.
bool isLeftOut(const QString& header) {
    static const QRegularExpression names(
        "^(:|sec-|if-(none-match|modified-since)$|(host|connection|keep-alive|content-length|transfer-encoding|te|"
        "priority|upgrade|upgrade-insecure-requests|dnt|last-event-id)$)",
        QRegularExpression::CaseInsensitiveOption);
    return header.contains(names);
}

/// The scheme, host and port.
QString originOf(const QString& url) {
    static const QRegularExpression origin(R"(^\w+://[^/?#]+|^[^/?#]+)");
    return origin.match(url).captured();
}

class Drafter {
public:
    Drafter(const Recording& recording, const QStringList& taken)
        : m_requests(recording.requests), m_journey(m_requests.size() > 1 || m_requests.first().status != 0),
          m_filter(m_requests, m_journey || kindOf(m_requests.first()) != u"http", taken) {
        m_draft.notes = recording.notes;
    }

    Draft run() {
        m_draft.workload = m_journey ? journey() : single(m_requests.first());
        const QString host = QUrl(originOf(m_requests.first().url)).host();
        m_draft.workload["name"] = host.isEmpty() ? QStringLiteral("recorded") : host;
        m_draft.environment = m_filter.environment();
        return m_draft;
    }

private:
    static QString kindOf(const RecordedRequest& request) {
        if (request.url.startsWith("ws") || !textNamed(request.headers, "Sec-WebSocket-Key").isEmpty()) {
            return "websocket";
        }
        return textNamed(request.headers, "Accept") == u"text/event-stream" ? "sse" : "http";
    }

    QJsonObject headersOf(const RecordedRequest& request, const QStringList& leftOut) {
        QMap<QString, QStringList> values;
        for (const auto& [name, value] : request.headers) {
            if (!isLeftOut(name) && !leftOut.contains(name, Qt::CaseInsensitive)) {
                values[name] << value;
            }
        }
        QJsonObject headers;
        for (const auto& [name, list] : values.asKeyValueRange()) {
            headers[name] =
                m_filter.header(name, list.join(name.compare("Cookie", Qt::CaseInsensitive) == 0 ? "; " : ", "));
        }
        return headers;
    }

    /// What a workload and a step have in common.
    QJsonObject tableOf(const RecordedRequest& request, const QString& url, const QStringList& leftOut) {
        if (request.body.size() > longestBody) {
            throw InputError(
                Text::tr("a request's body has more than %1 characters, which is too much for an experiment file")
                    .arg(longestBody));
        }
        QJsonObject table{{"url", m_filter.address(url)}};
        if (request.method != u"GET" || !request.body.isEmpty()) {
            table["method"] = m_filter.plain(request.method);
        }
        if (const QJsonObject headers = headersOf(request, leftOut); !headers.isEmpty()) {
            table["headers"] = headers;
        }
        if (!request.body.isEmpty() && !(m_journey && addForm(request, table))) {
            table["body"] = m_filter.body(request.body);
        }
        return table;
    }

    /// A table cannot hold a name twice.
    bool addForm(const RecordedRequest& request, QJsonObject& step) {
        QMap<QString, QString> fields;
        const QByteArrayList parts = request.body.toUtf8().replace('+', ' ').split('&');
        for (const QByteArray& part : parts) {
            const qsizetype equals = part.indexOf('=');
            if (equals > 0) {
                fields[QUrl::fromPercentEncoding(part.first(equals))] =
                    QUrl::fromPercentEncoding(part.sliced(equals + 1));
            }
        }
        if (!textNamed(request.headers, "Content-Type").contains("urlencoded") || fields.size() != parts.size() ||
            request.body.startsWith('{')) {
            return false;
        }
        for (const auto& [name, value] : fields.asKeyValueRange()) {
            value = m_filter.field(name, value);
        }
        step["form"] = toJsonObject(fields);
        return true;
    }

    void addSettings(const RecordedRequest& request, const QStringList& keys, QJsonObject& table) {
        for (const QString& key : keys) {
            if (const QJsonValue value = request.settings[key]; !value.isUndefined()) {
                table[key] = value.isString() ? m_filter.address(value.toString()) : value;
            }
        }
    }

    QJsonObject single(const RecordedRequest& request) {
        const QString kind = kindOf(request);
        QJsonObject workload =
            tableOf(request, request.url, kind == u"http" ? QStringList() : QStringList{"Accept-Encoding"});
        workload["kind"] = kind;
        addSettings(request, kind == u"http" ? request.settings.keys() : QStringList{"verify_tls", "ca_file"},
                    workload);
        if (const QString protocol = textNamed(request.headers, "Sec-WebSocket-Protocol"); !protocol.isEmpty()) {
            workload["subprotocol"] = m_filter.field({}, protocol);
        }
        return workload;
    }

    QJsonObject journey() {
        if (m_requests.size() > mostSteps) {
            throw InputError(
                Text::tr("the recording has %1 requests, and a journey takes at most %2; record a shorter visit")
                    .arg(m_requests.size())
                    .arg(mostSteps));
        }
        const QString base = originOf(m_requests.first().url);
        QJsonObject workload{{"kind", "journey"}, {"url", m_filter.address(base)}};
        QList<QJsonObject> steps;
        QJsonObject cookies;
        for (qsizetype index = 0; index < m_requests.size(); ++index) {
            const RecordedRequest& request = m_requests[index];
            m_filter.moveTo(index);
            const QString path = request.url.mid(originOf(request.url).size());
            QJsonObject& step = steps.emplace_back(tableOf(request,
                                                           originOf(request.url) != base ? request.url
                                                           : path.startsWith('/')        ? path
                                                                                         : QString('/' + path),
                                                           {"Cookie"}));
            step["name"] = QStringLiteral("%1 %2 %3").arg(QString::number(index + 1), request.method, nameOf(path));
            if (request.status >= 300 && request.status != 304) {
                step["expect_status"] = QJsonArray{request.status};
                step["follow_redirects"] = false;
            }
            addThinkTime(index, step);
            addCookies(request, cookies);
            addSettings(request, {"verify_tls", "ca_file", "proxy", "http_version"}, workload);
        }
        for (qsizetype index = 0; index < steps.size(); ++index) {
            if (const QJsonObject rules = m_filter.extractionsFrom(index); !rules.isEmpty()) {
                steps[index]["extract"] = rules;
            }
        }
        for (const auto& [key, table] : {std::pair{"headers", takeSharedHeaders(steps)}, {"cookies", cookies}}) {
            if (!table.isEmpty()) {
                workload[QLatin1String(key)] = table;
            }
        }
        workload["fresh_cookies"] = true;
        workload["step"] = toJsonArray(steps);
        m_draft.notes << Text::tr(
            "Ids are as they were recorded. Extract those that change, and give users `accounts` of their own.");
        return workload;
    }

    /// Names are stored with the run, so a part of the path that may be an id or a token is left out.
    static QString nameOf(const QString& path) {
        static const QRegularExpression opaque(R"((?<=/)(?![A-Za-z_.-]{1,24}(/|$)|v\d(/|$))[^/]+)");
        const QString name = path.section('?', 0, 0).section('#', 0, 0).replace(opaque, "*").left(60);
        return name.isEmpty() ? QStringLiteral("/") : name;
    }

    void addThinkTime(qsizetype index, QJsonObject& step) const {
        const RecordedRequest& request = m_requests[index];
        const double gap =
            static_cast<double>(request.started.msecsTo(m_requests.value(index + 1).started)) - request.millis;
        if (gap >= shortestThinkMs) {
            step["think_time"] = QString::number(std::round(std::min(gap, longestThinkMs) / 100) / 10) + 's';
        }
    }

    /// The jar takes care of those that the server sets.
    void addCookies(const RecordedRequest& request, QJsonObject& cookies) {
        static const QRegularExpression analytics("^(_ga|_gid|_gcl|_fbp|_hj|_pk_|ajs_|mp_|amp_)");
        for (const auto& [header, value] : request.replyHeaders) {
            for (const QString& line :
                 header.compare("Set-Cookie", Qt::CaseInsensitive) == 0 ? value.split('\n') : QStringList()) {
                m_serverCookies << line.section('=', 0, 0).trimmed();
            }
        }
        for (const auto& [header, value] : request.headers) {
            for (const QString& cookie :
                 header.compare("Cookie", Qt::CaseInsensitive) == 0 ? value.split(';') : QStringList()) {
                const QString name = cookie.section('=', 0, 0).trimmed();
                if (!cookie.section('=', 1).isEmpty() && !m_serverCookies.contains(name) && !cookies.contains(name) &&
                    !name.contains(analytics)) {
                    m_filter.moveTo(0);
                    cookies[name] = m_filter.secret(name, cookie.section('=', 1));
                }
            }
        }
    }

    static QJsonObject takeSharedHeaders(QList<QJsonObject>& steps) {
        QJsonObject shared = steps.first().value("headers").toObject();
        for (const QString& name : shared.keys()) {
            if (std::ranges::any_of(
                    steps, [&](const QJsonObject& step) { return step["headers"][name] != shared.value(name); })) {
                shared.remove(name);
            }
        }
        for (QJsonObject& step : steps) {
            QJsonObject own = step.take("headers").toObject();
            for (const QString& name : shared.keys()) {
                own.remove(name);
            }
            if (!own.isEmpty()) {
                step["headers"] = own;
            }
        }
        return shared;
    }

    const QList<RecordedRequest>& m_requests;
    bool m_journey;
    CredentialFilter m_filter;
    QStringList m_serverCookies;
    Draft m_draft;
};

} // namespace

Document Draft::experiment() const {
    Document document;
    document.setTable({}, {{"name", workload["name"]}});
    document.setTable({section::stages},
                      {{"levels", QJsonArray{1, 5, 10, 25, 50}}, {"warmup", "2s"}, {"duration", "10s"}});
    document.setTable({section::workload, 0}, workload);
    return document;
}

QString readRecordingFile(const QString& path) {
    // Browsers leave replacement characters in binary replies, so those are no sign of a wrong encoding.
    return QTextStream(readFile(path, 100 * mebibyte)).readAll();
}

Draft draftWorkload(const QString& recording, const QStringList& taken) {
    return Drafter(QStringView(recording).trimmed().startsWith('{') ? readHar(recording) : readCurlCommands(recording),
                   taken)
        .run();
}

} // namespace kneepoint
