#include "core/load/http/body_decoder.h"

#include "core/load/http/header_lines.h"

#include <brotli/decode.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

namespace kneepoint {
namespace {

class ZlibDecoder final : public BodyDecoder {
public:
    /// Adding 32 to the window's bits lets zlib tell gzip from deflate.
    ZlibDecoder() { inflateInit2(&m_stream, MAX_WBITS + 32); }
    Q_DISABLE_COPY_MOVE(ZlibDecoder)
    ~ZlibDecoder() override { inflateEnd(&m_stream); }

private:
    std::optional<std::size_t> step(std::string_view& packed, std::span<char> room) override {
        m_stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
        m_stream.avail_in = static_cast<uInt>(packed.size());
        m_stream.next_out = reinterpret_cast<Bytef*>(room.data());
        m_stream.avail_out = static_cast<uInt>(room.size());
        const int result = inflate(&m_stream, Z_NO_FLUSH);
        packed.remove_prefix(result == Z_STREAM_END ? packed.size() : packed.size() - m_stream.avail_in);
        return result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR
                   ? std::optional(room.size() - m_stream.avail_out)
                   : std::nullopt;
    }

    z_stream m_stream{};
};

class BrotliDecoder final : public BodyDecoder {
    std::optional<std::size_t> step(std::string_view& packed, std::span<char> room) override {
        std::size_t unread = packed.size();
        std::size_t unfilled = room.size();
        const auto* input = reinterpret_cast<const std::uint8_t*>(packed.data());
        auto* output = reinterpret_cast<std::uint8_t*>(room.data());
        const auto result = BrotliDecoderDecompressStream(m_state.get(), &unread, &input, &unfilled, &output, nullptr);
        packed.remove_prefix(result == BROTLI_DECODER_RESULT_SUCCESS ? packed.size() : packed.size() - unread);
        return result == BROTLI_DECODER_RESULT_ERROR ? std::nullopt : std::optional(room.size() - unfilled);
    }

    std::unique_ptr<BrotliDecoderState, void (*)(BrotliDecoderState*)> m_state{
        BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance};
};

class ZstdDecoder final : public BodyDecoder {
    std::optional<std::size_t> step(std::string_view& packed, std::span<char> room) override {
        ZSTD_inBuffer input{packed.data(), packed.size(), 0};
        ZSTD_outBuffer output{room.data(), room.size(), 0};
        const std::size_t result = ZSTD_decompressStream(m_context.get(), &output, &input);
        packed.remove_prefix(input.pos);
        return ZSTD_isError(result) != 0 ? std::nullopt : std::optional(output.pos);
    }

    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

} // namespace

std::unique_ptr<BodyDecoder> BodyDecoder::of(std::string_view contentEncoding) {
    const auto is = [&](std::string_view name) { return equalsInAnyCase(contentEncoding, name); };
    if (is("gzip") || is("x-gzip") || is("deflate")) {
        return std::make_unique<ZlibDecoder>();
    }
    if (is("br")) {
        return std::make_unique<BrotliDecoder>();
    }
    return is("zstd") ? std::make_unique<ZstdDecoder>() : nullptr;
}

bool BodyDecoder::feed(std::string_view packed, const Sink& sink) {
    thread_local std::array<char, std::size_t{64} * 1024> room;
    for (bool more = true; more;) {
        const auto filled = step(packed, room);
        if (!filled) {
            return false;
        }
        more = sink({room.data(), *filled}) && (!packed.empty() || *filled == room.size());
    }
    return true;
}

} // namespace kneepoint
