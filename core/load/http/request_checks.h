#pragma once

#include "core/experiment/kind.h"
#include "core/load/http/http_options.h"

namespace kneepoint {

/// Gathers what is wrong with a table's settings.
struct Objections {
    void operator()(bool holds, const QString& key, const QString& message) {
        if (!holds) {
            found.append({key, message, list, item});
        }
    }

    QList<Objection> found;
    /// The table that later objections are about, if it is one of a list.
    QString list;
    int item = -1;
};

bool hasScheme(const QUrl& url, const QStringList& schemes);

void checkProxy(const QString& proxy, Objections& require);

/// Checks `method`, `headers` and `body`.
void checkRequest(const HttpOptions& options, Objections& require);

} // namespace kneepoint
