#include "core/load/values/escape.h"

#include "core/common/json.h"

namespace kneepoint {
namespace {

bool isAlphanumeric(unsigned char byte) {
    return (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool needsPercent(unsigned char byte, Escape escape) {
    if (escape == Escape::Target) {
        return byte <= ' ' || byte > '~';
    }
    return !isAlphanumeric(byte) && byte != '-' && byte != '.' && byte != '_' &&
           (escape == Escape::Form ? byte != '*' : byte != '~');
}

void appendWithPercents(std::string& text, std::string_view value, Escape escape) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    for (const char character : value) {
        const auto byte = static_cast<unsigned char>(character);
        if (!needsPercent(byte, escape)) {
            text += character;
        } else if (byte == ' ' && escape == Escape::Form) {
            text += '+';
        } else {
            text.append({'%', hex[byte >> 4U], hex[byte & 0xfU]});
        }
    }
}

QByteArray quotedForJson(std::string_view value) {
    return jsonText(QString::fromUtf8(value.data(), std::ssize(value)));
}

bool isJsonValue(std::string_view value, std::string_view before) {
    const bool continuesNumber = before.find_last_of("0123456789.") + 1 == before.size() && !before.empty();
    const bool isDigits = !value.empty() && value.find_first_not_of("0123456789") == std::string_view::npos;
    return isDigits
               ? continuesNumber || value.size() == 1 || value.front() != '0'
               : QJsonDocument::fromJson('[' + QByteArray(value.data(), std::ssize(value)) + ']').array().size() == 1;
}

} // namespace

void appendEscaped(std::string& text, std::string_view value, Escape escape) {
    const auto holds = [&](auto test) { return std::ranges::any_of(value, test); };
    const auto endsLine = [](char byte) { return byte == '\r' || byte == '\n' || byte == '\0'; };
    if (escape == Escape::Percent || escape == Escape::Form || escape == Escape::Target) {
        appendWithPercents(text, value, escape);
    } else if (escape == Escape::Header && holds(endsLine)) {
        std::ranges::replace_copy_if(value, std::back_inserter(text), endsLine, ' ');
    } else if (escape == Escape::Xml) {
        text += QString::fromUtf8(value.data(), std::ssize(value)).toHtmlEscaped().toStdString();
    } else if (escape == Escape::JsonString &&
               holds([](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; })) {
        text += quotedForJson(value).sliced(1).chopped(1).toStdString();
    } else if (escape == Escape::JsonValue && !isJsonValue(value, text)) {
        text += quotedForJson(value).toStdString();
    } else {
        text += value;
    }
}

} // namespace kneepoint
