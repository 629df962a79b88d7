#include "core/common/child_process.h"

#include <QCoreApplication>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace kneepoint {

ChildProcess::ChildProcess(QObject* parent) : QProcess(parent) {
    setChildProcessModifier([parentPid = getpid()] {
        setpgid(0, 0);
        std::signal(SIGPIPE, SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parentPid) {
            _exit(1);
        }
    });
}

ChildProcess::~ChildProcess() {
    disconnect();
    killGroup();
    waitForFinished(1000);
}

void ChildProcess::killGroup() {
    if (state() != NotRunning && processId() > 0) {
        ::kill(-static_cast<pid_t>(processId()), SIGKILL);
        kill();
    }
}

QString companionProgram(const QString& name, const char* variable) {
    return qEnvironmentVariable(variable, QCoreApplication::applicationDirPath() + '/' + name);
}

} // namespace kneepoint
