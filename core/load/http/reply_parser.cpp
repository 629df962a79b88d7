#include "core/load/http/reply_parser.h"

#include "core/load/http/body_scanner.h"

#include <boost/beast/http/basic_parser.hpp>

namespace kneepoint {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;
using boost::beast::string_view;

constexpr std::uint32_t largestHeader = 256 * 1024;

} // namespace

class BeastParser final : public http::basic_parser<false> {
public:
    BeastParser(bool headRequest, std::string_view wantedBody, const ReplyParser::Listener* listener)
        : body(wantedBody), m_listener(listener) {
        eager(true);
        skip(headRequest);
        header_limit(largestHeader);
        body_limit(boost::none);
    }

    int status = 0;
    BodyScanner body;

private:
    void on_request_impl(http::verb, string_view, string_view, int, error_code&) override {}
    void on_response_impl(int code, string_view, int, error_code&) override { status = code; }
    void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
    void on_chunk_header_impl(std::uint64_t, string_view, error_code&) override {}
    void on_finish_impl(error_code&) override {}

    void on_field_impl(http::field name, string_view, string_view value, error_code&) override {
        if (m_listener != nullptr && name == http::field::content_type) {
            m_contentType = QByteArray(value.data(), static_cast<qsizetype>(value.size()));
        }
    }

    void on_header_impl(error_code&) override {
        if (m_listener != nullptr && status >= 200) {
            m_listener->began(status, m_contentType);
        }
    }

    std::size_t on_body_impl(string_view piece, error_code&) override {
        if (m_listener != nullptr) {
            m_listener->continued({piece.data(), piece.size()});
        }
        body.feed({piece.data(), piece.size()});
        return piece.size();
    }

    std::size_t on_chunk_body_impl(std::uint64_t, string_view piece, error_code& error) override {
        return on_body_impl(piece, error);
    }

    const ReplyParser::Listener* m_listener;
    QByteArray m_contentType;
};

Outcome replyIn(const BeastParser& parser) {
    return {.status = parser.status, .bodyMatched = parser.body.matched(), .bodyBytes = parser.body.bytes()};
}

struct ReplyParser::State {
    bool headRequest;
    std::string_view wantedBody;
    const Listener* listener;
    std::optional<BeastParser> parser;
    /// The start of a header or chunk line that is not yet whole.
    std::string pending;
    bool reusable;
};

ReplyParser::ReplyParser(bool headRequest, std::string_view wantedBody, const Listener* listener)
    : m_state(std::make_unique<State>()) {
    m_state->headRequest = headRequest;
    m_state->wantedBody = wantedBody;
    m_state->listener = listener;
    reset();
}

ReplyParser::~ReplyParser() = default;

void ReplyParser::reset() {
    m_state->parser.emplace(m_state->headRequest, m_state->wantedBody, m_state->listener);
    m_state->pending.clear();
    m_state->reusable = false;
}

std::optional<Outcome> ReplyParser::feed(std::string_view bytes) {
    State& state = *m_state;
    if (!state.pending.empty()) {
        bytes = state.pending.append(bytes);
    }
    while (!bytes.empty()) {
        error_code error;
        bytes.remove_prefix(state.parser->put(boost::asio::const_buffer(bytes.data(), bytes.size()), error));
        if (error == http::error::need_more && bytes.size() <= largestHeader) {
            break;
        }
        if (error) {
            return Outcome{.failure = Cause::Protocol, .detail = QString::fromStdString(error.message())};
        }
        if (!state.parser->is_done()) {
            continue;
        }
        if (state.parser->status >= 200 || state.parser->status == 101) {
            // Bytes beyond the reply would be taken for the start of the next one.
            state.reusable = bytes.empty() && state.parser->status != 101 && state.parser->keep_alive();
            return replyIn(*state.parser);
        }
        state.parser.emplace(state.headRequest, state.wantedBody, state.listener);
    }
    state.pending = std::string(bytes);
    return std::nullopt;
}

Outcome ReplyParser::finish() {
    BeastParser& parser = *m_state->parser;
    return parser.is_header_done() && parser.need_eof() ? replyIn(parser) : Outcome{.failure = Cause::Closed};
}

bool ReplyParser::reusable() const {
    return m_state->reusable;
}

} // namespace kneepoint
