#pragma once

#include <string>

namespace kneepoint {

/// How a value is written so that it stays a value.
enum class Escape {
    None,
    /// As a part of a path or a query.
    Percent,
    /// As a browser writes `application/x-www-form-urlencoded`.
    Form,
    /// Only what cannot stand in a request line, so that typed escapes and punctuation arrive as they are.
    Target,
    Header,
    Xml,
    /// Between JSON's quotes.
    JsonString,
    /// Where JSON expects a value: a number, an object or a list as it is, and other text in quotes.
    JsonValue,
};

void appendEscaped(std::string& text, std::string_view value, Escape escape);

} // namespace kneepoint
