#include "core/store/run_lock.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QFileInfo>

#include <fcntl.h>

namespace kneepoint {
namespace {

Descriptor openLockFile(const QString& storePath, int flags) {
    const QByteArray path = QFile::encodeName(QFileInfo(storePath).canonicalFilePath() + "-runs");
    return Descriptor(open(path.constData(), flags | O_CLOEXEC, 0666));
}

/// Each run locks the byte at its id, so one file serves them all.
struct flock byteOf(qint64 run) {
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_whence = SEEK_SET;
    range.l_start = run;
    range.l_len = 1;
    return range;
}

} // namespace

RunLock::RunLock(const QString& storePath, qint64 run) : m_file(openLockFile(storePath, O_RDWR | O_CREAT)) {
    struct flock range = byteOf(run);
    if (!m_file.isOpen() || fcntl(m_file.get(), F_OFD_SETLK, &range) != 0) {
        throw Error(errno == EAGAIN ? Text::tr("Run %1 is still running.").arg(run)
                                    : Text::tr("Cannot lock the store %1: %2.").arg(storePath, qt_error_string(errno)));
    }
}

bool RunLock::isHeld(const QString& storePath, qint64 run) {
    const Descriptor file = openLockFile(storePath, O_RDONLY);
    struct flock range = byteOf(run);
    return file.isOpen() && fcntl(file.get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

} // namespace kneepoint
