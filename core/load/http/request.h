#pragma once

#include "core/load/http/header_lines.h"

#include <QByteArray>
#include <QUrl>

#include <vector>

namespace kneepoint {

/// One HTTP request, in the bytes that the server gets. It is filled again and again, and keeps its buffers.
struct Request {
    /// Points it at a whole address, with the Host that goes with that. False if it names no host.
    bool setAddress(const QByteArray& address);
    [[nodiscard]] std::string address() const { return origin + target; }
    [[nodiscard]] QUrl url() const { return QUrl::fromEncoded(QByteArray::fromStdString(address())); }

    [[nodiscard]] bool hasHeader(std::string_view name) const { return headerIn(headers, name).has_value(); }
    /// Replaces one of that name in any letter case.
    void setHeader(std::string_view name, std::string_view value);
    void removeHeader(std::string_view name);

    [[nodiscard]] qsizetype bodySize() const;
    [[nodiscard]] bool sendsBody() const;
    /// Whether RFC 9110 lets it be sent again when nothing came back.
    [[nodiscard]] bool isIdempotent() const;

    /// Adds what precedes the body in HTTP/1.1.
    void appendHead(std::string& bytes) const;
    [[nodiscard]] QByteArray wholeBody() const;
    [[nodiscard]] QByteArray bytes() const;

    /// The scheme, the host and a port that is not the usual one.
    std::string origin;
    std::string method;
    std::string target;
    std::string host;
    std::string cookie;
    /// Whole lines, without Host, Cookie and Content-Length.
    std::string headers;
    /// In pieces, so that all users share a large file.
    std::vector<QByteArray> body;
};

/// As `Request::origin` spells it.
std::string originOf(const QUrl& url);

/// Where the path of an address begins, or whatever follows its port.
qsizetype endOfOrigin(const QByteArray& address);

/// A link or a Location as a whole address; empty if it is none. It keeps the server's escapes, on which a signature
/// may rest.
QByteArray resolveLink(const std::string& base, const QByteArray& link);

} // namespace kneepoint
