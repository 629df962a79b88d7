#pragma once

#include "core/load/http/transport.h"

namespace kneepoint {

/// Reads one HTTP/1.1 reply at a time from bytes split anywhere, without keeping its headers or body.
class ReplyParser {
public:
    /// For following a reply that does not end.
    struct Listener {
        std::function<void(int status, const QByteArray& contentType)> began;
        std::function<void(std::string_view)> continued;
    };

    /// `wantedBody` and `listener` must outlive the parser.
    ReplyParser(bool headRequest, std::string_view wantedBody, const Listener* listener = nullptr);
    Q_DISABLE_COPY_MOVE(ReplyParser)
    ~ReplyParser();

    void reset();

    /// Gives the outcome once the reply is whole or broken.
    std::optional<Outcome> feed(std::string_view bytes);

    /// The peer closed the connection, which ends a reply that has no length.
    Outcome finish();

    /// Whether the connection can carry another request after this reply.
    [[nodiscard]] bool reusable() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace kneepoint
