#include "core/load/http/curl_loop.h"
#include "core/load/http/curl_transfer.h"

#include <deque>

namespace kneepoint {
namespace {

class CurlTransport final : public Transport {
public:
    CurlTransport(boost::asio::io_context& io, HttpOptions options, Completion completion)
        : m_options(std::move(options)),
          m_loop(io, [this, completion = std::move(completion)](CURL* handle, CURLcode result) {
              CurlTransfer* transfer = CurlTransfer::of(handle);
              if (transfer->continuesAfter(result)) {
                  return m_loop.add(handle);
              }
              completion(transfer->lane(), transfer->outcome(result), Clock::now());
          }) {}

    void send(std::size_t lane, Instant /*now*/, WireCounts& wire) override {
        while (lane >= m_transfers.size()) {
            m_transfers.emplace_back(m_options, m_transfers.size()).setRequest(m_options);
        }
        m_transfers[lane].reset(wire);
        m_loop.add(m_transfers[lane].handle());
    }

    void abandon(std::size_t lane) override { m_loop.remove(m_transfers[lane].handle()); }

private:
    HttpOptions m_options;
    CurlLoop m_loop;
    std::deque<CurlTransfer> m_transfers;
};

} // namespace

std::unique_ptr<Transport> makeCurlTransport(boost::asio::io_context& io, const HttpOptions& options,
                                             Transport::Completion completion) {
    return std::make_unique<CurlTransport>(io, options, std::move(completion));
}

} // namespace kneepoint
