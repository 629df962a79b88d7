#pragma once

#include "core/common/time.h"

#include <QMap>
#include <QString>

#include <functional>
#include <memory>
#include <stop_token>

namespace kneepoint {

/// Fetches one address again and again over one connection. It follows no redirect and uses no proxy.
class HttpGet {
public:
    struct Options {
        QString username{};
        QString password{};
        QMap<QString, QString> headers{};
        bool verifyTls = true;
        QString caFile{};
        Millis timeout{0};
        qint64 largestReply = 0;
        QString unixSocket{};
        QString certificateFile{};
        QString keyFile{};
    };

    HttpGet(const QString& url, const Options& options);

    /// Blocks. Throws Error unless the status is 200.
    QByteArray fetch();
    /// Of the last reply.
    [[nodiscard]] QString header(const QString& name) const;

    /// Blocks until the reply ends or breaks, or within a second of a request to stop.
    void followLines(const std::function<void(const QByteArray&)>& onLine, const std::stop_token& stop);

private:
    std::shared_ptr<void> m_headers;
    std::shared_ptr<void> m_handle;
    qint64 m_largestReply;
};

} // namespace kneepoint
