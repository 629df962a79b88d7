// libFuzzer's entry to all of our parsers. An input's first byte chooses among them.

#include "core/common/files.h"
#include "tests/support/parsers.h"

#include <QCoreApplication>

using kneepoint::test::parsers;

/// Puts the samples into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) { // NOLINT(readability-identifier-naming)
    static const QCoreApplication application(*argc, *argv);
    const QString corpus = QCoreApplication::arguments().last();
    for (qsizetype index = 0; corpus.endsWith('/') && index < parsers().size(); ++index) {
        for (const QByteArray& sample : parsers()[index].samples) {
            kneepoint::writeFile(corpus + QString::number(qHash(sample)), static_cast<char>(index) + sample);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { // NOLINT(readability-identifier-naming)
    if (size > 0) {
        std::ignore = parsers()[static_cast<unsigned char>(data[0]) % parsers().size()].accepts(
            QByteArray(data + 1, static_cast<qsizetype>(size - 1)));
    }
    return 0;
}
