#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariantList>

#include <functional>

namespace kneepoint {

/// One SQLite connection, for one thread. Every failure throws Error.
class Database {
public:
    explicit Database(const QString& path);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database();

    [[nodiscard]] const QString& path() const { return m_path; }

    QSqlQuery run(const QString& sql, const QVariantList& values = {});

    /// The first column of the first row, or an invalid value.
    QVariant scalar(const QString& sql, const QVariantList& values = {});

    /// Calls `each` for every row. A read that breaks off throws, so that it cannot pass for a shorter result.
    void forEachRow(const QString& sql, const QVariantList& values, const std::function<void(const QSqlQuery&)>& each);

    /// Runs `work` as one transaction that holds the write lock from its start.
    void write(const std::function<void()>& work) { transact("BEGIN IMMEDIATE", work); }

    /// Runs `work` on one snapshot.
    void read(const std::function<void()>& work) { transact("BEGIN", work); }

private:
    void release();
    void transact(const QString& begin, const std::function<void()>& work);
    [[noreturn]] void fail(const QSqlError& error) const;

    QString m_path;
    QSqlDatabase m_connection;
};

} // namespace kneepoint
