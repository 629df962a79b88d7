#include "tests/support/stack.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "tests/support/loopback.h"

#include <QDir>

#include <csignal>
#include <sys/socket.h>

namespace kneepoint::test {
namespace {

Exit attempt(const QString& command) {
    ChildProcess process;
    process.start("/bin/sh", {"-c", command});
    return finish(process);
}

QList<QJsonValue> listOf(const QJsonValue& json) {
    return fromJsonArray(json, [](const QJsonValue& each) { return each; });
}

} // namespace

QString shell(const QString& command) {
    const Exit exit = attempt(command);
    return exit.status == 0 ? exit.out.trimmed() : throw Error(command + ": " + exit.errors);
}

QString peerFolder(const QString& name) {
    return qEnvironmentVariable("XDG_CACHE_HOME", QDir::homePath() + "/.cache") + "/kneepoint/" + name;
}

int freePort() {
    return BoundSocket(SOCK_STREAM).port;
}

QList<QJsonValue> evidenceRows(const QJsonValue& run, const QString& name) {
    QList<QJsonValue> rows;
    for (const QJsonValue& evidenceTable : listOf(run["evidence"]["exhibits"])) {
        rows += listOf(evidenceTable["name"] == name ? evidenceTable["rows"] : QJsonValue());
    }
    return rows;
}

QList<QJsonValue> eventsOf(const QJsonValue& run, const QString& kind) {
    QList<QJsonValue> events = listOf(run["evidence"]["moments"]);
    events.removeIf([&](const QJsonValue& event) { return event["kind"] != kind; });
    return events;
}

QMap<QString, QJsonValue> checksOf(const QJsonValue& run) {
    QMap<QString, QJsonValue> checks;
    for (const QJsonValue& holder : listOf(run["stages"]) + QList{run["evidence"]}) {
        for (const QJsonValue& check : listOf(holder["checks"])) {
            checks[check["name"].toString()] = check["passed"];
        }
    }
    return checks;
}

Postgres::Postgres() : m_programs(shell("ls -d /usr/lib/postgresql/*/bin | tail -1")) {
    // It refuses to run as root. Changing the user clears the signal that ends a child with its parent.
    const QString unprivileged =
        geteuid() == 0 ? "setpriv --reuid nobody --regid nogroup --clear-groups --pdeathsig QUIT " : "";
    const QString folder = m_files.path({});
    shell(
        QStringLiteral("chmod 777 %1 && cd %1 && %2%3/initdb -D data -U postgres -A trust -E UTF8 --locale C --no-sync")
            .arg(folder, unprivileged, m_programs));
    m_process.start("/bin/sh",
                    {"-c", QStringLiteral("cd %1 && exec %2%3/postgres -D data -k %1 -c listen_addresses= -c fsync=off "
                                          "-c shared_preload_libraries=pg_stat_statements 2>log")
                               .arg(folder, unprivileged, m_programs)});
    waitUntil([this] { return attempt(client() + "'SELECT 1'").status == 0; });
}

Postgres::~Postgres() {
    if (pid() > 0) {
        ::kill(static_cast<pid_t>(pid()), SIGQUIT);
    }
    m_process.waitForFinished();
}

QString Postgres::client(const QString& database) const {
    return QStringLiteral("%1/psql -XAtq -h %2 -U postgres -d %3 -c ").arg(m_programs, m_files.path({}), database);
}

QString Postgres::run(const QString& sql, const QString& database) const {
    return shell(client(database) + '"' + sql + '"');
}

QString Postgres::probe(const QString& user, const QString& database) const {
    return QStringLiteral("\n[[probe]]\nname = 'db'\nkind = 'postgres'\nurl = 'host=%1 user=%2 dbname=%3'\n")
        .arg(m_files.path({}), user, database);
}

bool Docker::isAvailable() {
    return geteuid() == 0 && QFile::exists(peerFolder("docker") + "/usr/sbin/dockerd");
}

Docker::Docker() {
    m_files.write("daemon.json",
                  QStringLiteral(R"({"deprecated-key-path": "%1"})").arg(m_files.path("key.json")).toUtf8());
    m_process.start("/bin/sh",
                    {"-c", QStringLiteral("PATH=%1/usr/sbin:%1/usr/bin:$PATH exec unshare --mount --net dockerd "
                                          "--config-file %2/daemon.json --data-root %2/data --exec-root %2/run "
                                          "--pidfile %2/pid -H %3 --storage-driver vfs --bridge=none --iptables=false "
                                          "--ip-forward=false --ip-masq=false --shutdown-timeout 1 2>%2/log")
                               .arg(peerFolder("docker"), m_files.path({}), host())});
    waitUntil([this] {
        return m_process.waitForFinished(0) ? throw Error("dockerd ended: " + m_files.read("log").right(1000))
                                            : attempt(client() + " version").status == 0;
    });
    shell(QStringLiteral("tar -C %1 -c bin/busybox | %2 import - shell").arg(peerFolder("docker"), client()));
}

Docker::~Docker() {
    attempt(QStringLiteral("%1 rm -f $(%1 ps -aq)").arg(client()));
    m_process.terminate();
    m_process.waitForFinished();
}

QString Docker::client() const {
    return QStringLiteral("%1/usr/bin/docker -H %2").arg(peerFolder("docker"), host());
}

} // namespace kneepoint::test
