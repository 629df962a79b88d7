#include "core/load/held/event_parser.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

/// What the parser reports: an event as its type and the id in force, and a comment as a colon.
QByteArray parse(const QByteArrayList& pieces) {
    EventParser parser(1000);
    QByteArrayList seen;
    const EventParser::Listener listener{[&](const QByteArray& type) { seen << type + '#' + parser.lastEventId(); },
                                         [&] { seen << ":"; }};
    for (const QByteArray& piece : pieces) {
        if (!parser.feed({piece.data(), static_cast<std::size_t>(piece.size())}, listener)) {
            return "too large";
        }
    }
    return seen.join(' ') + (parser.retry() ? " retry " + QByteArray::number(parser.retry()->count()) : QByteArray());
}

class EventParserTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheStandardHoweverItIsSplit_data() {
        QTest::addColumn<QByteArray>("stream");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* name, const QByteArray& stream, const QByteArray& expected) {
            QTest::newRow(name) << stream << expected;
        };
        row("lines of data are one event", "data: a\ndata: b\n\n", "message#");
        row("every line ending", "data: a\r\n\r\ndata: b\r\rdata: c\n\r\n", "message# message# message#");
        row("a return and a feed are one ending", "event: a\r\ndata\r\n\r\n", "a#");
        row("one mark at the start",
            "\xEF\xBB\xBF"
            "data: a\n\n\xEF\xBB\xBF"
            "data: b\n\n",
            "message#");
        row("no data, no event", "event: a\nid: 1\n\ndata\n\n", "message#1");
        row("one space is dropped", "event:  a\ndata:\n\nevent:b\ndata:\n\n", " a# b#");
        row("names are exact", "Data: a\n\ndata : a\n\n", "");
        row("an id lasts until it is reset", "id: 7\ndata\n\ndata\n\nid\ndata\n\n", "message#7 message#7 message#");
        row("an id with a null is ignored", QByteArray("id: 1\n\nid: a\0b\ndata\n\n", 21), "message#1");
        row("comments", ": hi\n:\ndata: :\n\n", ": : message#");
        row("retry is digits", "retry: 250\nretry: 1s\nretry: -5\nretry:\n", " retry 250");
        row("an unfinished event", "data: a\n\ndata: b\n", "message#");
        row("a line without end", "data: " + QByteArray(1000, 'x'), "too large");
        row("an event without end", QByteArray("data: x\n").repeated(200), "too large");
        row("many small events", QByteArray("event: e\n\n").repeated(200), "");
    }

    void followsTheStandardHoweverItIsSplit() {
        QFETCH(QByteArray, stream);
        QFETCH(QByteArray, expected);
        QCOMPARE(parse({stream}), expected);
        std::mt19937 random(5);
        for (unsigned longest = 1; longest < 40; ++longest) {
            QByteArrayList pieces;
            for (qsizetype position = 0; position < stream.size(); position += pieces.last().size()) {
                pieces << stream.mid(position, 1 + static_cast<qsizetype>(random() % longest));
            }
            QCOMPARE(parse(pieces), expected);
        }
    }

    void theIdOfAnUnfinishedEventIsNotResumedFrom() {
        EventParser parser(1000);
        const EventParser::Listener deaf{[](const QByteArray&) {}, [] {}};
        parser.feed("id: 1\ndata\n\nid: 2\ndata", deaf);
        parser.restart();
        parser.feed("\n\n", deaf);
        QCOMPARE(parser.lastEventId(), "1");
    }
};

KNEEPOINT_SUITE(EventParserTest);

} // namespace
} // namespace kneepoint::test

#include "event_parser_test.moc"
