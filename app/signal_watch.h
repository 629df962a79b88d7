#pragma once

#include <functional>

class QObject;

namespace kneepoint {

/// Calls `handler` from the event loop on each SIGINT, SIGTERM and SIGHUP, for as long as `context` lives.
void onTermination(QObject* context, const std::function<void()>& handler);

} // namespace kneepoint
