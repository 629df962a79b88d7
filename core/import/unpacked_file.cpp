#include "core/import/unpacked_file.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include <QFileInfo>
#include <zlib.h>

namespace kneepoint {

UnpackedFile::UnpackedFile(const QString& path)
    : m_storedSize(QFileInfo(path).size()), m_file(gzopen(QFile::encodeName(path).constData(), "rbe"), gzclose) {
    if (!m_file) {
        throw InputError(Text::tr("it cannot be read: %1").arg(qt_error_string()));
    }
    QIODevice::open(ReadOnly);
}

double UnpackedFile::shareRead() const {
    return m_storedSize > 0 ? static_cast<double>(gzoffset(m_file.get())) / static_cast<double>(m_storedSize) : 0;
}

void UnpackedFile::checkForFailure() const {
    int code = Z_OK;
    const QString cause = QString::fromLocal8Bit(gzerror(m_file.get(), &code)).section(": ", -1);
    if (code != Z_OK) {
        throw InputError(code == Z_BUF_ERROR ? Text::tr("its gzip data does not end; the file may have been cut off")
                                             : Text::tr("it cannot be read: %1").arg(cause));
    }
}

qint64 UnpackedFile::readData(char* data, qint64 size) {
    return gzread(m_file.get(), data, static_cast<unsigned>(std::min<qint64>(size, INT_MAX)));
}

} // namespace kneepoint
