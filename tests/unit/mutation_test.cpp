#include "tests/support/parsers.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace kneepoint::test {
namespace {

QByteArray mutated(QByteArray bytes, QRandomGenerator& random) {
    static const QByteArrayList awkward{"-1", "1e999", "9223372036854775807", "2147483648", "nan", "0", "\"", "\n",
                                        "{{", "\xFF"};
    for (int edits = random.bounded(1, 4); edits > 0 && !bytes.isEmpty(); --edits) {
        const qsizetype at = random.bounded(bytes.size());
        const qsizetype length = random.bounded(8);
        const std::array<QByteArray, 4> replacements{awkward[random.bounded(awkward.size())], QByteArray(),
                                                     bytes.mid(random.bounded(bytes.size()), 40),
                                                     QByteArray(1, static_cast<char>(random.generate()))};
        bytes.replace(at, std::min(length, bytes.size() - at), replacements[random.bounded(4U)]);
    }
    return bytes;
}

class MutationTest : public QObject {
    Q_OBJECT

private slots:
    void damagedInputIsReadOrRefused_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; index < parsers().size(); ++index) {
            QTest::newRow(qPrintable(parsers()[index].name)) << index;
        }
    }

    void damagedInputIsReadOrRefused() {
        QFETCH(qsizetype, index);
        const int trials = qEnvironmentVariable("MUTATIONS", "600").toInt();
        const Parser& parser = parsers()[index];
        QRandomGenerator random(10);
        int accepted = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const QByteArray input = mutated(parser.samples[trial % parser.samples.size()], random);
            try {
                accepted += parser.accepts(input) ? 1 : 0;
            } catch (const std::exception& fault) {
                QFAIL(fault.what() + QByteArray(": ") + input.toPercentEncoding(" ,:\"{}"));
            }
        }
        // Or the samples would no longer reach past the parser's first check.
        QVERIFY2(accepted > trials / 50, qPrintable(QString::number(accepted)));
    }
};

KNEEPOINT_SUITE(MutationTest);

} // namespace
} // namespace kneepoint::test

#include "mutation_test.moc"
