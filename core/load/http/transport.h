#pragma once

#include "core/common/time.h"
#include "core/metrics/causes.h"

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint {

struct HttpOptions;
class WireCounts;

/// How one request ended: a whole reply, or a cause.
struct Outcome {
    std::optional<Cause> failure{};
    QString detail{};
    int status = 0;
    bool bodyMatched = true;
    std::int64_t bodyBytes = 0;
};

/// Carries requests. Each lane is one connection with one request at a time. The caller times and judges whole
/// requests, so both transports give the same figures; neither ever sends a request twice.
class Transport {
public:
    /// Never called from within `send`.
    using Completion = std::function<void(std::size_t lane, const Outcome&, Instant now)>;

    Transport() = default;
    Q_DISABLE_COPY_MOVE(Transport)
    virtual ~Transport() = default;

    /// Lanes are numbered from zero. `now` is passed both ways, so that one reading of the clock serves the end of a
    /// request and the start of the next. `wire` must outlive the request.
    virtual void send(std::size_t lane, Instant now, WireCounts& wire) = 0;

    /// Drops the lane's request and connection without a completion.
    virtual void abandon(std::size_t lane) = 0;
};

/// HTTP/1.1 from prebuilt bytes, on Asio and Beast.
std::unique_ptr<Transport> makeDirectTransport(boost::asio::io_context& io, const HttpOptions& options,
                                               Transport::Completion completion);

/// HTTP/2, proxies and redirects, on libcurl.
std::unique_ptr<Transport> makeCurlTransport(boost::asio::io_context& io, const HttpOptions& options,
                                             Transport::Completion completion);

} // namespace kneepoint
