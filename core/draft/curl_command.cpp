#include "core/common/error.h"
#include "core/common/text.h"
#include "core/draft/recording.h"
#include "core/draft/shell_words.h"

#include <QUrl>

namespace kneepoint {
namespace {

/// Their arguments, where they have one, concern only curl's own output and patience.
const QStringList harmless{"silent", "show-error",     "verbose", "include",    "globoff",      "no-buffer",
                           "fail",   "fail-with-body", "http1.1", "path-as-is", "progress-bar", "no-progress-meter"};
const QStringList harmlessWithArgument{"output", "write-out",  "max-time",   "connect-timeout",
                                       "retry",  "cookie-jar", "dump-header"};

QString longNameOf(QChar letter) {
    static const QMap<QChar, QString> names{
        {'X', "request"},   {'H', "header"},   {'d', "data"},       {'b', "cookie"},      {'A', "user-agent"},
        {'e', "referer"},   {'u', "user"},     {'k', "insecure"},   {'L', "location"},    {'G', "get"},
        {'I', "head"},      {'x', "proxy"},    {'s', "silent"},     {'S', "show-error"},  {'v', "verbose"},
        {'i', "include"},   {'g', "globoff"},  {'N', "no-buffer"},  {'f', "fail"},        {'o', "output"},
        {'w', "write-out"}, {'m', "max-time"}, {'c', "cookie-jar"}, {'D', "dump-header"}, {'F', "form"}};
    return names.value(letter, letter);
}

class CurlReader {
public:
    explicit CurlReader(QStringList words) : m_words(std::move(words)) {}

    RecordedRequest run() {
        while (!m_words.isEmpty()) {
            const QString word = m_words.takeFirst();
            if (word.startsWith("--")) {
                apply(word.sliced(2));
            } else if (word.startsWith('-')) {
                for (m_attached = word.sliced(1); !m_attached.isEmpty();) {
                    const QChar letter = m_attached.front();
                    m_attached.remove(0, 1);
                    apply(longNameOf(letter));
                }
            } else {
                setUrl(word);
            }
        }
        if (m_request.url.isEmpty()) {
            throw InputError(Text::tr("the curl command has no address"));
        }
        if (m_asQuery && !m_data.isEmpty()) {
            m_request.url += (m_request.url.contains('?') ? '&' : '?') + std::exchange(m_data, {}).join('&');
        }
        m_request.body = m_data.join('&');
        if (!m_data.isEmpty()) {
            addDefault("Content-Type", "application/x-www-form-urlencoded");
        }
        if (m_request.method.isEmpty()) {
            m_request.method = m_data.isEmpty() ? "GET" : "POST";
        }
        return m_request;
    }

private:
    QString argument(const QString& option) {
        if (m_attached.isEmpty() && m_words.isEmpty()) {
            throw InputError(Text::tr("--%1 has no value, so the command is probably cut off").arg(option));
        }
        return m_attached.isEmpty() ? m_words.takeFirst() : std::exchange(m_attached, {});
    }

    void setUrl(const QString& url) {
        if (!m_request.url.isEmpty()) {
            throw InputError(Text::tr("the curl command has more than one address; look for a missing quote"));
        }
        m_request.url = url.contains("://") || url.startsWith(variableStart) ? url : QString("http://" + url);
    }

    void addDefault(const QString& name, const QString& value) {
        if (textNamed(m_request.headers, name).isEmpty()) {
            m_request.headers.emplace_back(name, value);
        }
    }

    void apply(const QString& option) {
        static const QMap<QString, QString> headers{
            {"cookie", "Cookie"}, {"user-agent", "User-Agent"}, {"referer", "Referer"}};
        static const QMap<QString, std::pair<QString, QJsonValue>> switches{
            {"insecure", {"verify_tls", false}},
            {"location", {"follow_redirects", true}},
            {"http2", {"http_version", "2"}},
            {"http2-prior-knowledge", {"http_version", "2"}}};
        if (option == u"url") {
            setUrl(argument(option));
        } else if (option == u"request" || option == u"head") {
            m_request.method = option == u"head" ? QStringLiteral("HEAD") : argument(option).toUpper();
        } else if (option == u"header") {
            addHeader(argument(option));
        } else if (headers.contains(option)) {
            m_request.headers.emplace_back(headers[option], argument(option));
        } else if (option == u"user") {
            addBasic(argument(option));
        } else if (option == u"oauth2-bearer") {
            addDefault("Authorization", "Bearer " + argument(option));
        } else if (option.startsWith("data") || option == u"json") {
            addData(option, argument(option));
        } else if (switches.contains(option)) {
            m_request.settings[switches[option].first] = switches[option].second;
        } else if (option == u"proxy" || option == u"cacert") {
            m_request.settings[option == u"proxy" ? "proxy" : "ca_file"] = argument(option);
        } else if (option == u"compressed") {
            addDefault("Accept-Encoding", "gzip, deflate");
        } else if (option == u"get") {
            m_asQuery = true;
        } else if (harmlessWithArgument.contains(option)) {
            argument(option);
        } else if (!harmless.contains(option)) {
            throw InputError(Text::tr("curl's option `%1` has no counterpart in a workload; remove it")
                                 .arg(option.section('=', 0, 0).left(40)));
        }
    }

    void addBasic(const QString& credentials) {
        if (credentials.contains(variableStart)) {
            throw InputError(Text::tr("--user holds a variable; give an Authorization header instead"));
        }
        addDefault("Authorization", "Basic " + credentials.toUtf8().toBase64());
    }

    void addHeader(const QString& line) {
        // "Name;" sends an empty header, and "Name:" none.
        if (!line.contains(':') && line.endsWith(';')) {
            m_request.headers.emplace_back(line.chopped(1), QString());
        } else if (const QString value = line.section(':', 1).trimmed(); !value.isEmpty() && !line.startsWith(':')) {
            m_request.headers.emplace_back(line.section(':', 0, 0).trimmed(), value);
        }
    }

    void addData(const QString& option, const QString& data) {
        if (data.startsWith('@') && option != u"data-raw") {
            throw InputError(Text::tr("the body is in a file; paste it into the command"));
        }
        const qsizetype value = data.indexOf('=') + 1;
        m_data << (option == u"data-urlencode" && !data.contains(variableStart)
                       ? QString(data.first(value).mid(value == 1 ? 1 : 0) +
                                 QUrl::toPercentEncoding(data.sliced(value)))
                       : data);
        if (option == u"json") {
            addDefault("Content-Type", "application/json");
            addDefault("Accept", "application/json");
        }
    }

    QStringList m_words;
    /// What follows a letter in a word such as -XPOST or -sSL.
    QString m_attached;
    RecordedRequest m_request;
    QStringList m_data;
    bool m_asQuery = false;
};

} // namespace

Recording readCurlCommands(const QString& text) {
    Recording recording;
    for (QStringList words : splitCommands(text)) {
        words.remove(0, words.first() == u"$" ? 1 : 0);
        if (const QString program = words.value(0).toLower(); program == u"curl" || program == u"curl.exe") {
            recording.requests << CurlReader(words.mid(1)).run();
        } else if (program.startsWith('-') || program.contains('=')) {
            // Reading on would silently drop a header or half of a query.
            throw InputError(Text::tr("a part of the text is outside the curl command; look for a missing quote, or a "
                                      "missing \\ at the end of a line"));
        }
    }
    if (recording.requests.isEmpty()) {
        throw InputError(Text::tr(
            "this is neither a curl command nor a HAR file. In the browser's network panel, choose Copy as cURL"));
    }
    return recording;
}

} // namespace kneepoint
