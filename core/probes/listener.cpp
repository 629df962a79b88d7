#include "core/probes/listener.h"

#include "core/common/procfs.h"
#include "core/probes/process_table.h"
#include <QDir>
#include <QRegularExpression>
#include <filesystem>

namespace kneepoint {

std::optional<int> processListeningOn(int port) {
    // The local address, the state LISTEN, five columns of no interest, and the inode.
    const QRegularExpression listening(
        QStringLiteral(R"(^\s*\d+: \w+:%1 \S+ 0A(?:\s+\S+){5}\s+(\d+))").arg(QString::asprintf("%04X", port)),
        QRegularExpression::MultilineOption);
    QSet<QString> sockets;
    for (const auto& match :
         listening.globalMatch(QString::fromLatin1(procfs::read("/proc/net/tcp") + procfs::read("/proc/net/tcp6")))) {
        sockets << "socket:[" + match.captured(1) + ']';
    }
    const auto holdsOne = [&](int pid) {
        std::error_code gone;
        for (std::filesystem::directory_iterator file("/proc/" + std::to_string(pid) + "/fd", gone), end;
             !gone && file != end; file.increment(gone)) {
            if (std::error_code closed;
                sockets.contains(QString::fromStdString(std::filesystem::read_symlink(*file, closed)))) {
                return true;
            }
        }
        return false;
    };
    const QHash<int, ProcessInfo> processes =
        sockets.isEmpty() ? QHash<int, ProcessInfo>() : ProcessTable::read().processes;
    for (const auto& [pid, process] : processes.asKeyValueRange()) {
        // These only pass connections on, so their CPU is not the server's.
        const bool forwards =
            QStringList{"docker-proxy", "rootlessport", "ssh", "kubectl", "socat"}.contains(process.name);
        if (pid > 1 && !forwards && holdsOne(pid) && (process.parent <= 1 || !holdsOne(process.parent))) {
            return pid;
        }
    }
    return std::nullopt;
}

} // namespace kneepoint
