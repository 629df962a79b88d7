#pragma once

#include "core/load/http/request.h"

namespace kneepoint {

/// Whether a reply with this status and a Location header asks for another request.
bool isRedirect(int status);

/// Turns a request into the one that follows its redirect, by the rules of the WHATWG Fetch standard.
void redirect(Request& request, int status, const QByteArray& address);

} // namespace kneepoint
