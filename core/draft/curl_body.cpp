#include "core/draft/curl_body.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace kneepoint {
namespace {

QString withoutQuotes(const QString& text) {
    static const QRegularExpression escape(R"(\\(["\\]))");
    return text.size() > 1 && text.startsWith('"') && text.endsWith('"')
               ? text.sliced(1).chopped(1).replace(escape, "\\1")
               : text.trimmed();
}

/// curl knows far fewer types than a desktop does.
QString typeByCurl(const QString& path) {
    static const QMap<QString, QString> types{
        {"gif", "image/gif"},       {"jpg", "image/jpeg"},     {"jpeg", "image/jpeg"}, {"png", "image/png"},
        {"svg", "image/svg+xml"},   {"txt", "text/plain"},     {"htm", "text/html"},   {"html", "text/html"},
        {"pdf", "application/pdf"}, {"xml", "application/xml"}};
    return types.value(QFileInfo(path).suffix().toLower(), "application/octet-stream");
}

} // namespace

QString fileOfOption(const QString& option, const QString& path) {
    const QFileInfo file(path);
    if (!file.isFile() || !file.isReadable()) {
        throw InputError(
            Text::tr("--%1 names the file %2, which cannot be read from here").arg(option, path.left(200)));
    }
    return file.absoluteFilePath();
}

QString textOfOptionFile(const QString& option, const QString& path) {
    return readTextFile(fileOfOption(option, path), mebibyte);
}

QString urlEncodedArgument(const QString& option, const QString& argument) {
    if (argument.contains(variableStart)) {
        throw InputError(Text::tr("--%1 holds a variable, whose value would not be encoded; use --data").arg(option));
    }
    const bool fromFile = !argument.contains('=') && argument.contains('@');
    const qsizetype mark = argument.indexOf(fromFile ? '@' : '=');
    const QString value = argument.sliced(mark + 1);
    return (mark > 0 ? QString(argument.first(mark) + '=') : QString()) +
           QUrl::toPercentEncoding(fromFile ? textOfOptionFile(option, value) : value).replace("%20", "+");
}

bool CurlBody::takes(const QString& option) {
    static const QStringList options{"data", "data-ascii", "data-binary", "data-raw",   "data-urlencode",
                                     "json", "form",       "form-string", "upload-file"};
    return options.contains(option);
}

void CurlBody::add(const QString& option, const QString& argument) {
    if (option == u"upload-file") {
        m_upload = fileOfOption(option, argument);
    } else if (option.startsWith("form")) {
        addPart(option, argument);
    } else {
        addData(option, argument);
    }
    if (int{!m_upload.isEmpty()} + int{!m_parts.isEmpty()} + int{m_data || m_wholeFile} > 1) {
        throw InputError(Text::tr("curl takes only one of --data, --form and --upload-file"));
    }
}

void CurlBody::inlineFile() {
    if (const auto file = std::exchange(m_wholeFile, std::nullopt)) {
        m_data = textOfOptionFile(file->first, file->second);
    }
}

void CurlBody::addData(const QString& option, const QString& data) {
    inlineFile();
    m_isJson = m_isJson || option == u"json";
    const bool keepsLines = option == u"data-binary" || option == u"json";
    QString text = data;
    if (option == u"data-urlencode") {
        text = urlEncodedArgument(option, data);
    } else if (data.startsWith('@') && keepsLines && !m_data) {
        m_wholeFile = {option, fileOfOption(option, data.sliced(1))};
        return;
    } else if (data.startsWith('@') && option != u"data-raw") {
        text = textOfOptionFile(option, data.sliced(1));
        text = keepsLines ? text : text.remove('\r').remove('\n');
    }
    m_data = m_data.value_or(QString()).isEmpty() ? text : QString(*m_data + (option == u"json" ? "" : "&") + text);
}

void CurlBody::addPart(const QString& option, const QString& argument) {
    static const QRegularExpression syntax(R"(^([@<]?)("(?:\\.|[^"\\])*"|[^;]*)(?:; *type=([\w.+-]+/[\w.+-]+))?$)",
                                           QRegularExpression::DotMatchesEverythingOption);
    FormPart part{argument.section('=', 0, 0), argument.section('=', 1)};
    const auto match = syntax.match(part.text);
    const bool isFile = match.captured(1) == u"@";
    const bool isUnderstood = option == u"form-string" || (match.hasMatch() && (isFile || !match.hasCaptured(3)));
    if (!argument.contains('=') || !isUnderstood) {
        throw InputError(Text::tr("--%1 `%2` is more than a field takes: name=text, or name=@file with its ;type=")
                             .arg(option, part.name.left(40)));
    }
    if (option == u"form") {
        part.text = withoutQuotes(match.captured(2));
        if (isFile) {
            part.file = fileOfOption(option, std::exchange(part.text, {}));
            part.type = match.hasCaptured(3) ? match.captured(3) : typeByCurl(part.file);
        } else if (match.captured(1) == u"<") {
            part.text = textOfOptionFile(option, part.text);
        }
    }
    m_parts << part;
}

QString CurlBody::takeAsQuery() {
    inlineFile();
    return std::exchange(m_data, std::nullopt).value_or(QString());
}

NamedTexts CurlBody::moveTo(RecordedRequest& request) {
    const bool hasData = m_data || m_wholeFile;
    request.body = m_data.value_or(QString());
    request.bodyFile = m_wholeFile ? m_wholeFile->second : m_upload;
    request.parts = m_parts;
    if (request.method.isEmpty()) {
        request.method = !m_upload.isEmpty() ? "PUT" : hasData || !m_parts.isEmpty() ? "POST" : "GET";
    }
    if (!m_upload.isEmpty() && (request.url.endsWith('/') || request.url.count('/') == 2)) {
        request.url += (request.url.endsWith('/') ? "" : "/") + QUrl::toPercentEncoding(QFileInfo(m_upload).fileName());
    }
    if (hasData && m_isJson) {
        return {{"Content-Type", "application/json"}, {"Accept", "application/json"}};
    }
    return hasData ? NamedTexts{{"Content-Type", "application/x-www-form-urlencoded"}} : NamedTexts();
}

} // namespace kneepoint
