#include "core/catalog/quick_start.h"
#include "core/draft/reply_values.h"
#include "core/load/script/extraction.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

QStringList rulesIn(const QString& reply) {
    QStringList rules;
    for (const ReplyPiece& piece : piecesOfReply(reply)) {
        if (!piece.rule.isEmpty()) {
            rules << piece.name + " = " + piece.rule;
        }
    }
    return rules;
}

/// What the designer makes of a tried request.
class ReplyValuesTest : public QObject {
    Q_OBJECT

private slots:
    void everyRuleTakesTheValueThatItStandsFor_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("values");
        QTest::newRow("nested")
            << "{\"a\": {\"b\": [1, {\"c\": \"x,:]\"}, [], [true]], \"e\": {}}, \"n\": null, \"d\": -2.5}" << 4;
        QTest::newRow("a list") << "[{\"id\": 1}, {\"id\": 2}]" << 2;
        QTest::newRow("odd keys")
            << "{\"a.b\": 1, \"x y\": {\"0\": 2}, \"q\\\"r\": 3, \"\\u00e9\": 4, \"*\": 5, \"$\": 6}" << 6;
        QTest::newRow("a page")
            << "<meta content=\"m1\" name=\"csrf-token\"><INPUT type=hidden name=user[id] value='v2'><input value=\"\">"
            << 2;
    }

    void everyRuleTakesTheValueThatItStandsFor() {
        QFETCH(QString, body);
        QFETCH(int, values);
        QCOMPARE(rulesIn(body).size(), values);
        for (ReplyPiece piece : piecesOfReply("HTTP/1.1 200 OK\n\n" + body)) {
            ReplyView reply(body.toUtf8());
            Dice dice(1);
            if (!piece.rule.isEmpty()) {
                QCOMPARE(QString::fromStdString(Extraction(piece.rule).takeFrom(reply, dice).value_or("nothing")),
                         piece.text.remove('"'));
            }
        }
    }

    void headersCookiesAndAMaskedOrCutBodyGiveRules() {
        QCOMPARE(rulesIn("HTTP/1.1 201 Created\nLocation: /7\nSet-Cookie: XSRF-TOKEN=•••; Path=/\n\n{\"pin\": •••, "
                         "\"a\": [\"cut sh"),
                 (QStringList{"location = header: Location", "XSRF_TOKEN = cookie: XSRF-TOKEN", "pin = json: pin",
                              "a = json: a[0]"}));
    }

    void aRequestStaysTheSameAsAJourneysFirstStep() {
        Document document = Document::parse("[[workload]]\nkind = 'http'\nurl = '${base}/find?q=1'\nbody = 'x'\nmode = "
                                            "'connections'\nexpect_status = [200]");
        turnIntoJourney(document, {section::workload, 0});
        QCOMPARE(
            document.root(),
            Document::parse("[[workload]]\nkind = 'journey'\nurl = '${base}'\n[[workload.step]]\nurl = "
                            "'/find?q=1'\nmethod = 'GET'\nfollow_redirects = false\nbody = 'x'\nexpect_status = [200]")
                .root());
    }
};

KNEEPOINT_SUITE(ReplyValuesTest);

} // namespace
} // namespace kneepoint::test

#include "reply_values_test.moc"
