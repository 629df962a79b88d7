#pragma once

#include <QString>

namespace kneepoint {

/// What curl makes of an address unless it is told --globoff: `\[` becomes `[`. Throws InputError for a pattern such as
/// `[1-10]` or `{a,b}`, with which curl would make several requests.
QString withoutGlobEscapes(const QString& url);

/// What curl makes of a path unless it is told --path-as-is.
QString withoutDotSegments(const QString& url);

} // namespace kneepoint
