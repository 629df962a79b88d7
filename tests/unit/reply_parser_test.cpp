#include "core/load/http/reply.h"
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
        row("no reason", "HTTP/1.1 200\r\nContent-Length: 5\r\n\r\nhello", true);
        row("line feeds", "HTTP/1.1 200 OK\nContent-Length: 5\n\nhello", true);
        row("length beside chunks",
            "HTTP/1.1 200 OK\r\nContent-Length: 9\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n", true);
        row("gzip",
            "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 25\r\n\r\n" +
                QByteArray::fromHex("1f8b0800000000000003cb48cdc9c9070086a6103605000000"),
            true);
        row("close", "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 5\r\n\r\nhello", false);
        row("no length", "HTTP/1.0 200 OK\r\n\r\nhello", false);
    }

    void readsAReplySplitAnywhere() {
        QFETCH(QByteArray, reply);
        QFETCH(bool, reusable);
        const std::string bytes = reply.toStdString();
        ReplyParser parser;
        Reply read;
        read.interest.text = "ell";
        for (std::size_t cut = 1; cut < bytes.size(); ++cut) {
            read.restart();
            parser.expect(read);
            QVERIFY(!parser.feed(bytes.substr(0, cut)));
            const auto fed = parser.feed(bytes.substr(cut));
            const Outcome outcome = fed ? *fed : parser.finish();
            QVERIFY(!outcome.failure && read.hasWantedText());
            QCOMPARE(outcome.status, 200);
            QCOMPARE(parser.reusable(), reusable);
        }
    }

    void aBrokenReplyIsAFailure() {
        ReplyParser parser;
        Reply read;
        parser.expect(read);
        QVERIFY(parser.feed("SSH-2.0-OpenSSH\r\n\r\n").value().failure == Cause::Protocol);
        parser.expect(read);
        QVERIFY(!parser.feed("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhe"));
        QVERIFY(parser.finish().failure == Cause::Closed);
    }
};

KNEEPOINT_SUITE(ReplyParserTest);

} // namespace
} // namespace kneepoint::test

#include "reply_parser_test.moc"
