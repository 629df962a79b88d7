#pragma once

#include "core/common/time.h"

#include <QMap>
#include <QString>

#include <memory>

namespace kneepoint {

/// Fetches one address again and again over one connection. It follows no redirect and uses no proxy.
class HttpGet {
public:
    struct Options {
        QString username;
        QString password;
        QMap<QString, QString> headers;
        bool verifyTls = true;
        QString caFile;
        Millis timeout{0};
        qint64 largestReply = 0;
    };

    HttpGet(const QString& url, const Options& options);

    /// Blocks. Throws Error unless the status is 200.
    QByteArray fetch();

private:
    std::shared_ptr<void> m_headers;
    std::shared_ptr<void> m_handle;
    qint64 m_largestReply;
};

} // namespace kneepoint
