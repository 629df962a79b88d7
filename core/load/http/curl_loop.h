#pragma once

#include <QtGlobal>

#include <curl/curl.h>

#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint {

/// Drives libcurl transfers from an Asio event loop.
class CurlLoop {
public:
    using Finished = std::function<void(CURL*, CURLcode)>;

    CurlLoop(boost::asio::io_context& io, Finished finished);
    Q_DISABLE_COPY_MOVE(CurlLoop)
    ~CurlLoop();

    void add(CURL* transfer);
    void remove(CURL* transfer);

private:
    class State;
    std::unique_ptr<State> m_state;
};

} // namespace kneepoint
