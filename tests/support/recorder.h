#pragma once

#include "tests/support/experiments.h"
#include "tests/support/servers.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {

/// tests/peers/recorder.cjs, and a workspace to load it from.
struct Recorder {
    [[nodiscard]] QString url(const QString& path = {}) const { return server->url(path); }

    /// What it has been sent since it was last asked.
    [[nodiscard]] QJsonArray takeRequests() const { return server->stats()["requests"].toArray(); }

    /// One field of each of those.
    [[nodiscard]] QStringList take(const QString& field) const {
        QStringList values;
        for (const auto& request : takeRequests()) {
            values << request.toObject()[field].toVariant().toString();
        }
        return values;
    }

    [[nodiscard]] Exit tryOnce(const QString& workload) const {
        return work.command(
            {"try", work.write("try.toml", "name = 'a'\n" + experiment(levels("1"), workload).toUtf8())});
    }

    std::unique_ptr<CountingServer> server = CountingServer::node("recorder.cjs");
    Workspace work;
};

inline QString stepAt(const QString& url, const QString& lines = {}) {
    return "\n[[workload.step]]\nurl = '" + url + "'\n" + lines + '\n';
}

} // namespace kneepoint::test
