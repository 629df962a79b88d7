#include "core/analysis/findings.h"
#include "core/common/files.h"
#include "core/lk/lk_report.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

QByteArray transcript(const QString& name) {
    return readFile(dataFile("lk/v2.16-" + name + ".txt"), mebibyte);
}

WorkloadResult resultOf(const QByteArray& output) {
    return imported(output).stages.value(0).workloads["lk"];
}

class LkOutputTest : public QObject {
    Q_OBJECT

private slots:
    void readsBothTables() {
        const WorkloadResult result = resultOf(transcript("lossy"));
        QCOMPARE(result.level, 2);
        QCOMPARE(result.figures[metric::discardPercent], 6.013);
        QCOMPARE(result.figures[metric::mbitPerSecond], 1.1);
        QCOMPARE(result.figures[metric::tracksReceived], 8);
        QVERIFY(!result.figures[metric::lossPercent] && !result.figures[metric::throughput]);
        const QJsonValue track = result.report["tracks"][6];
        QCOMPARE(track["tester"], "Sub 1");
        QCOMPARE(track["packets"], 343);
        QCOMPARE(track["bits_per_s"], 276'900);
    }

    void aLayoutsCapIsNotDegradation() {
        QCOMPARE(resultOf(transcript("speaker-cap")).figures[metric::tracksMissingPercent], 0);
        QCOMPARE(resultOf(transcript("speaker-cap").replace("6/8", "5/8").replace("18/24", "15/24"))
                     .figures[metric::tracksExpected],
                 24);
    }

    void aCapIsNotAssumedOnceSubscribersGotMore() {
        const RunRecord run = imported(
            transcript("speaker-cap").replace("8 audio", "7 audio").replace("6/8", "7/7").replace("18/24", "21/21") +
            transcript("speaker-cap"));
        QCOMPARE(run.stages[1].workloads["lk"].figures[metric::tracksMissingPercent], 25);
        QCOMPARE(run.stages[1].header.level, 8);
        VERIFY_CONTAINS(imported(transcript("speaker-cap")).warnings.value(0), "layout's cap");
    }

    void aTrackThatStalledDoesNotCount() {
        lk::Report report;
        for (const QByteArray& line : transcript("speaker-cap").split('\n')) {
            report.readLine(line);
        }
        for (const auto& [held, tracks] : {std::pair{4s, 18}, {20s, 0}}) {
            Frame frame;
            report.addTotalsTo(frame, held);
            QCOMPARE(frame.measured[counter::tracksReceived], tracks);
        }
    }

    void unknownValuesStayUnknownAndPublishersFailToo() {
        const WorkloadResult result = resultOf(transcript("udp-blocked"));
        QVERIFY(!result.figures[metric::mbitPerSecond] && !result.figures[metric::discardPercent]);
        QCOMPARE(result.failures["ice"], 3);
        QCOMPARE(result.figures[metric::connectFailurePercent], 100);
    }

    void coloursLineEndsAndAnErrorCountAsACharacterChangeNothing() {
        QByteArray altered = transcript("udp-blocked")
                                 .replace("│ 2   ", "│ \x02   ")
                                 .replace("Total  ", "\x1b[7mTotal\x1b[0m  ")
                                 .replace("\n", "\r\n");
        QCOMPARE(resultOf(altered).report, resultOf(transcript("udp-blocked")).report);
        QCOMPARE(resultOf(transcript("lossy").replace("│ 0     │", QByteArray("│ ") + '\0' + " │")).report,
                 resultOf(transcript("lossy")).report);
    }

    void readsThePlainTablesOfOlderVersions() {
        const QJsonObject report = resultOf("Sub 0 | Track     | Kind  | Pkts | Bitrate | Dropped\n"
                                            "      | 0V TR_abc | video | 950  | 1.2mbps | 50 (5%)\n\n"
                                            "Summary | Tester | Tracks | Bitrate | Total Dropped | Error\n"
                                            "        | Sub 0  | 1/1 | 1.2mbps | 50 (5%) | -\n"
                                            "        | Sub 1  | 0/1 | NaNmbps |  -  | could not connect after timeout\n"
                                            "        | Total  | 1/2 | 1.2mbps (600.0kbps avg) | 50 (5%) | 1\n")
                                       .report;
        QCOMPARE(report["tracks"][0]["tester"], "Sub 0");
        QCOMPARE(report["total"]["mean_bits_per_s"], 600'000);
        QCOMPARE(report["total"]["errors"], 1);
        QCOMPARE(resultOf("| Total | 4/4 | 2.0mbps (1.0mbps avg) | 78.5ms | 0 (0%)").figures[metric::meanLatency],
                 78.5);
    }

    void noTablesIsNoReportRatherThanNoLoss() {
        const QByteArray whole = transcript("lossy");
        const RunRecord run = imported(whole.left(whole.indexOf("Track loading")));
        QVERIFY(!run.stages[0].workloads["lk"].figures[metric::discardPercent]);
        QCOMPARE(analyse(run).assessments[0].verdict, Verdict::Invalid);
    }

    void aLogOfSeveralTestsIsAStagedRun() {
        const RunRecord run = imported(transcript("lossy") + transcript("speaker-cap"));
        QCOMPARE(run.stages.size(), 2);
        QCOMPARE(run.stages[1].header.level, 3);
        VERIFY_CONTAINS(caveatsIn(run), "frames that it discarded");
    }
};

KNEEPOINT_SUITE(LkOutputTest);

} // namespace
} // namespace kneepoint::test

#include "lk_output_test.moc"
