#pragma once

#include "core/catalog/templates.h"

#include <QJsonValue>
#include <QStringList>

namespace kneepoint::test {

/// TOML for stages of one workload named "load". `stages` and `workload` are further lines of those tables.
inline QString experiment(const QString& stages, const QString& workload) {
    return QStringLiteral("[stages]\n%1\n[[workload]]\nname = 'load'\n%2\n").arg(stages, workload);
}

inline QString levels(const QString& list, const QString& duration = "1s") {
    return QStringLiteral("levels = [%1]\nduration = '%2'\n").arg(list, duration);
}

/// `entries` are written as "level duration", with " ramp=2s" or " reconnect" where needed, between commas.
inline QString profile(const QString& entries) {
    QStringList tables;
    for (const QString& entry : entries.split(',')) {
        const QStringList words = entry.simplified().split(' ');
        QStringList keys{"level = " + words.first()};
        for (const QString& word : words.mid(1)) {
            keys << (word == u"reconnect"       ? QString("reconnect = true")
                     : word.startsWith("ramp=") ? QString("ramp = '" + word.mid(5) + '\'')
                                                : QString("duration = '" + word + '\''));
        }
        tables << "{ " + keys.join(", ") + " }";
    }
    return "profile = [" + tables.join(", ") + "]\n";
}

inline QString workloadAt(const QString& kind, const QString& url) {
    return QStringLiteral("kind = '%1'\nurl = '%2'\n").arg(kind, url);
}

inline QString httpByConnections(const QString& url) {
    return workloadAt("http", url);
}

inline QString httpByRate(const QString& url) {
    return httpByConnections(url) + "mode = 'rate'\n";
}

inline QString clientNetwork(const QString& name, int sharePercent, const QString& lines) {
    return QStringLiteral("\n[[workload.network]]\nname = '%1'\nshare_percent = %2\n%3\n")
        .arg(name)
        .arg(sharePercent)
        .arg(lines);
}

inline QString roomOf(int people, const QString& lines = {}) {
    return QStringLiteral("\n[[workload.room]]\npeople = %1\n%2\n").arg(people).arg(lines);
}

inline QString probeOf(qint64 pid) {
    return QStringLiteral("[[probe]]\nname = 'server'\nkind = 'process'\npid = %1\n").arg(pid);
}

inline QString checkNamed(const QString& name, const QString& kind, const QString& lines) {
    return QStringLiteral("\n[[check]]\nname = '%1'\nkind = '%2'\n%3\n").arg(name, kind, lines);
}

inline QString actionAt(const QString& time, const QString& name, const QString& command) {
    return QStringLiteral("\n[[action]]\nname = '%1'\nat = '%2'\ncommand = '''%3 '''\n").arg(name, time, command);
}

inline QString templateText(const QString& file) {
    return Template{file, {}, {}}.document().text();
}

/// The figures of the workload "load" in a run's JSON.
inline QJsonValue loadOf(const QJsonValue& run, int stage = 0) {
    return run["stages"][stage]["workloads"]["load"];
}

} // namespace kneepoint::test
