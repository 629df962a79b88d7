#pragma once

#include <QList>
#include <QString>

namespace kneepoint {

/// A process of this machine that holds a listening socket.
struct Listener {
    int pid = 0;
    /// Its descriptor under /proc, and what that links to.
    QString descriptor;
    QString socket;

    /// This is cheap, while finding it reads a line for every connection of the machine.
    [[nodiscard]] bool stillListens() const;
};

QList<int> listeningPorts();

/// Those that listen on a TCP port, without the children that inherited the socket. Another user's cannot be seen.
QList<Listener> listenersOn(int port);

} // namespace kneepoint
