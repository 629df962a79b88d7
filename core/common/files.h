#pragma once

#include <QString>

namespace kneepoint {

constexpr qint64 mebibyte = qint64{1} << 20;

/// Throws InputError when the file is unreadable or larger than `limit` bytes.
QByteArray readFile(const QString& path, qint64 limit);

/// Reads UTF-8, or whatever a byte-order mark announces. Throws InputError on any other encoding.
QString readTextFile(const QString& path, qint64 limit);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void writeFile(const QString& path, const QByteArray& content);

} // namespace kneepoint
