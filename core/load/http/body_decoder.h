#pragma once

#include <QtGlobal>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace kneepoint {

/// Unpacks a compressed body as it arrives.
class BodyDecoder {
public:
    /// Returns whether more is wanted.
    using Sink = std::function<bool(std::string_view)>;

    /// For gzip, deflate, br and zstd; otherwise null.
    static std::unique_ptr<BodyDecoder> of(std::string_view contentEncoding);

    BodyDecoder() = default;
    Q_DISABLE_COPY_MOVE(BodyDecoder)
    virtual ~BodyDecoder() = default;

    /// False if the bytes are not in that encoding.
    bool feed(std::string_view packed, const Sink& sink);

protected:
    /// Takes from the front of `packed`, and gives how much of `room` it filled, or nothing on an error.
    virtual std::optional<std::size_t> step(std::string_view& packed, std::span<char> room) = 0;
};

} // namespace kneepoint
