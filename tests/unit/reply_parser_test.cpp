#include "core/load/http/reply_parser.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

class ReplyParserTest : public QObject {
    Q_OBJECT

private slots:
    void readsAReplySplitAnywhere_data() {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<bool>("reusable");
        const auto row = [](const char* name, const QByteArray& reply, bool reusable) {
            QTest::newRow(name) << reply << reusable;
        };
        row("length", "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello", true);
        row("chunks", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n", true);
        row("early hints", "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello", true);
        row("close", "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 5\r\n\r\nhello", false);
        row("no length", "HTTP/1.0 200 OK\r\n\r\nhello", false);
    }

    void readsAReplySplitAnywhere() {
        QFETCH(QByteArray, reply);
        QFETCH(bool, reusable);
        const std::string bytes = reply.toStdString();
        ReplyParser parser(false, "ell");
        for (std::size_t cut = 1; cut < bytes.size(); ++cut) {
            parser.reset();
            QVERIFY(!parser.feed(bytes.substr(0, cut)));
            const auto fed = parser.feed(bytes.substr(cut));
            const Outcome outcome = fed ? *fed : parser.finish();
            QVERIFY(!outcome.failure && outcome.bodyMatched);
            QCOMPARE(outcome.status, 200);
            QCOMPARE(parser.reusable(), reusable);
        }
    }

    void aBrokenReplyIsAFailure() {
        ReplyParser parser(false, {});
        QVERIFY(parser.feed("SSH-2.0-OpenSSH\r\n\r\n").value().failure == Cause::Protocol);
        parser.reset();
        QVERIFY(!parser.feed("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhe"));
        QVERIFY(parser.finish().failure == Cause::Closed);
    }
};

KNEEPOINT_SUITE(ReplyParserTest);

} // namespace
} // namespace kneepoint::test

#include "reply_parser_test.moc"
