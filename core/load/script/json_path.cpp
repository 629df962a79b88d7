#include "core/load/script/json_path.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QRegularExpression>

#include <simdjson.h>

#include <charconv>
#include <span>

namespace kneepoint {
namespace {

namespace ondemand = simdjson::ondemand;
using Parts = std::span<const JsonPath::Part>;

/// A position may also be written as a key, as in `items.0`.
std::optional<int> positionOf(const JsonPath::Part& part) {
    if (const auto* key = std::get_if<std::string>(&part)) {
        int position = 0;
        const auto [end, error] = std::from_chars(key->data(), key->data() + key->size(), position);
        return error == std::errc() && *end == '\0' ? std::optional(position) : std::nullopt;
    }
    return std::get<int>(part);
}

void collectMatches(ondemand::value value, Parts parts, std::vector<std::string>& found);

void collectFromObject(ondemand::object object, Parts parts, std::vector<std::string>& found) {
    const auto* key = std::get_if<std::string>(parts.data());
    const auto* position = std::get_if<int>(parts.data());
    for (ondemand::field field : object) {
        const std::string_view name = field.unescaped_key();
        if (key != nullptr ? name == *key : position == nullptr || name == std::to_string(*position)) {
            collectMatches(field.value(), parts.subspan(1), found);
        }
    }
}

void collectFromArray(ondemand::array array, Parts parts, std::vector<std::string>& found) {
    const bool takesAll = std::holds_alternative<JsonPath::Every>(parts.front());
    const int written = takesAll ? 0 : positionOf(parts.front()).value_or(std::numeric_limits<int>::max());
    const int wanted = written < 0 ? written + static_cast<int>(array.count_elements().value()) : written;
    for (int position = 0; ondemand::value item : array) {
        if (takesAll || wanted == position++) {
            collectMatches(item, parts.subspan(1), found);
        }
    }
}

void collectMatches(ondemand::value value, Parts parts, std::vector<std::string>& found) {
    const ondemand::json_type type = value.type();
    if (!parts.empty()) {
        if (type == ondemand::json_type::object) {
            collectFromObject(value.get_object(), parts, found);
        } else if (type == ondemand::json_type::array) {
            collectFromArray(value.get_array(), parts, found);
        }
    } else if (type == ondemand::json_type::string) {
        found.emplace_back(value.get_string().value());
    } else if (type != ondemand::json_type::null) {
        const std::string_view text = simdjson::to_json_string(value);
        found.emplace_back(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    }
}

} // namespace

JsonPath::JsonPath(const QString& path) {
    static const QRegularExpression part(
        R"re(\G(?:^\$|\.?([^.\[\]*]+)|\[(-?\d{1,9})\]|\[(?|"([^"]*)"|'([^']*)')\]|(\[\*\]|\.\*)))re");
    enum Group { Position = 2, Wildcard = 4 };
    constexpr std::size_t deepest = 100;
    qsizetype consumed = 0;
    for (const auto& match : part.globalMatch(path)) {
        consumed = match.capturedEnd();
        if (const int group = match.lastCapturedIndex(); group == Wildcard) {
            m_parts.emplace_back(Every());
        } else if (group == Position) {
            m_parts.emplace_back(match.captured(group).toInt());
        } else if (group > 0) {
            m_parts.emplace_back(match.captured(group).toStdString());
        }
    }
    if (consumed != path.size() || m_parts.size() > deepest) {
        throw InputError(Text::tr("`json:` takes a path such as items[0].id"));
    }
}

bool JsonPath::hasWildcard() const {
    return std::ranges::any_of(m_parts, [](const Part& part) { return std::holds_alternative<Every>(part); });
}

std::vector<std::string> JsonPath::matchesIn(const QByteArray& json) const {
    thread_local ondemand::parser parser;
    thread_local std::string padded;
    // Socket.IO puts digits before its JSON, and some servers a byte-order mark.
    const std::string_view text(json.constData(), static_cast<std::size_t>(json.size()));
    padded = text.substr(std::min(text.size(), text.find_first_not_of("0123456789\xEF\xBB\xBF")));
    padded.reserve(padded.size() + simdjson::SIMDJSON_PADDING);
    std::vector<std::string> found;
    try {
        ondemand::document document = parser.iterate(padded.data(), padded.size(), padded.capacity());
        collectMatches(document.get_value(), m_parts, found);
    } catch (const simdjson::simdjson_error&) {
        found.clear();
    }
    return found;
}

} // namespace kneepoint
