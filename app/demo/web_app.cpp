#include "app/demo/web_app.h"

#include "core/common/json.h"

#include <QMessageAuthenticationCode>
#include <QRegularExpression>
#include <QUrlQuery>
#include <QUuid>

namespace kneepoint::demo {
namespace {

constexpr qsizetype mostChannels = 100;

bool isLoggedIn(const QByteArray& session) {
    return session.startsWith("user");
}

QString fieldOf(QByteArray form, const QString& name) {
    return QUrlQuery(QString::fromUtf8(form.replace('+', "%20"))).queryItemValue(name, QUrl::FullyDecoded);
}

} // namespace

WebApp::WebApp(Counts& counts) : m_counts(counts), m_key(QUuid::createUuid().toRfc4122()) {}

QByteArray WebApp::sign(const QByteArray& purpose, const QByteArray& value) const {
    return QMessageAuthenticationCode::hash(purpose + value, m_key, QCryptographicHash::Sha256)
        .first(15)
        .toBase64(QByteArray::Base64UrlEncoding);
}

QByteArray WebApp::sessionIn(const QByteArray& cookies) const {
    static const QRegularExpression cookie(R"((?:^|; *)session=(\w+)\.([\w-]+))");
    const auto match = cookie.match(QString::fromLatin1(cookies));
    const QByteArray session = match.captured(1).toLatin1();
    return match.captured(2).toLatin1() == sign("cookie", session) ? session : QByteArray();
}

Page WebApp::page(const QByteArray& session, const QByteArray& main) const {
    return {.html = R"(<!DOCTYPE html><html lang="en"><head><meta name="csrf-token" content=")" +
                    sign("csrf", session) + "\"><title>Kneepoint demo</title></head><body>" + main +
                    "</body></html>\n"};
}

std::optional<Page> WebApp::serve(const QByteArray& path, bool posted, const QByteArray& cookies,
                                  const QByteArray& body) {
    if (path == "/" || path == "/about" || path == "/pricing") {
        ++m_counts["pages"];
        return page({}, "<h1>" + path + "</h1>");
    }
    if (path != "/login" && path != "/track") {
        return std::nullopt;
    }
    const QByteArray session = sessionIn(cookies);
    if (path == "/track") {
        return isLoggedIn(session)
                   ? page(session, R"(<div id="phx-track" data-phx-main data-phx-session=")" + sign("view", session) +
                                       R"(" data-phx-static="">Tracking )" + session + "</div>")
                   : Page{.status = 302, .location = "/login"};
    }
    if (posted) {
        return logIn(session, body);
    }
    const QByteArray guest = "guest" + QUuid::createUuid().toByteArray(QUuid::Id128);
    Page form = page(
        guest, R"(<form method="post"><input type="hidden" name="_csrf_token" value=")" + sign("csrf", guest) +
                   R"("><input name="email"><input name="password" type="password"><button>Log in</button></form>)");
    form.cookie = "session=" + guest + '.' + sign("cookie", guest) + "; Path=/; HttpOnly";
    return form;
}

Page WebApp::logIn(const QByteArray& session, const QByteArray& body) {
    static const QRegularExpression address(R"(^user(\d{1,9})@example\.test$)");
    const QString number = address.match(fieldOf(body, "email")).captured(1);
    const bool tokenHolds = !session.isEmpty() && fieldOf(body, "_csrf_token").toLatin1() == sign("csrf", session);
    if (!tokenHolds || number.isEmpty() || fieldOf(body, "password") != "demo-" + number) {
        ++m_counts["refused_logins"];
        return {.status = tokenHolds ? 401 : 403};
    }
    ++m_counts["logins"];
    const QByteArray user = "user" + number.toLatin1();
    return {.status = 302,
            .location = "/track",
            .cookie = "session=" + user + '.' + sign("cookie", user) + "; Path=/; HttpOnly"};
}

WebApp::Socket WebApp::openSocket(const QByteArray& cookies, const QByteArray& query) const {
    const QByteArray session = sessionIn(cookies);
    return {isLoggedIn(session) && fieldOf(query, "_csrf_token").toLatin1() == sign("csrf", session) ? session
                                                                                                     : QByteArray(),
            {}};
}

std::optional<QByteArray> WebApp::answer(Socket& socket, const QByteArray& message) {
    const QJsonArray parts = QJsonDocument::fromJson(message).array();
    if (parts.size() != 5) {
        return std::nullopt;
    }
    const QString refusal = handle(socket, parts[0].toString(), parts[2].toString(), parts[3].toString(), parts[4]);
    const QJsonValue echo = parts[2].toString().startsWith("room:") ? parts[4] : QJsonObject();
    const QJsonObject reply{{"status", refusal.isEmpty() ? "ok" : "error"},
                            {"response", refusal.isEmpty() ? echo : QJsonObject{{"reason", refusal}}}};
    return jsonText(QJsonArray{parts[0], parts[1], parts[2], "phx_reply", reply});
}

QString WebApp::handle(Socket& socket, const QString& joinRef, const QString& topic, const QString& event,
                       const QJsonValue& payload) {
    const bool live = topic == u"lv:phx-track";
    if (topic == u"phoenix" && event == u"heartbeat") {
        ++m_counts["heartbeats"];
    } else if (event == u"phx_join" && (live || topic.startsWith("room:")) && socket.joinRefs.size() < mostChannels) {
        if (live &&
            (socket.session.isEmpty() || payload["session"].toString().toLatin1() != sign("view", socket.session))) {
            return "stale";
        }
        socket.joinRefs[topic] = joinRef;
        ++m_counts[live ? "live_mounts" : "channel_joins"];
    } else if (socket.joinRefs.value(topic, "none") != joinRef) {
        return "unmatched topic";
    } else if (!live) {
        ++m_counts["channel_messages"];
    } else if (const QString name = payload["event"].toString();
               QStringList{"start", "position", "chat", "stop"}.contains(name)) {
        ++m_counts["live_" + name];
    } else {
        return "unknown event";
    }
    return {};
}

} // namespace kneepoint::demo
