#pragma once

#include "core/load/http/http_options.h"

namespace kneepoint {

/// Whether a reply with this status and a Location header asks for another request.
bool isRedirect(int status);

/// The request that follows a redirect, by the rules of the WHATWG Fetch standard.
HttpOptions redirectedRequest(HttpOptions request, int status, const QUrl& target);

} // namespace kneepoint
