#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QJsonArray>
#include <QJsonObject>

#include <sys/socket.h>

namespace kneepoint::test {
namespace {

/// Runs against an `lk` that replays a real transcript: its progress at once, and its tables when it is interrupted.
Exit replay(Workspace& work, const QString& transcript, const QString& settings) {
    const BoundSocket unused(SOCK_STREAM);
    work.script("lk", QStringLiteral(R"(echo "$* $LIVEKIT_URL $LIVEKIT_API_KEY $LIVEKIT_API_SECRET" >called
trap "sed '1,/^Finished/d' '%1'; exit 0" INT
sed '/^Finished/q' '%1'
while sleep 0.05; do :; done)")
                          .arg(dataFile("lk/" + transcript)));
    work.environment.insert("PATH", work.path({}) + ":/usr/bin:/bin");
    work.environment.insert("SFU_SECRET", "planted");
    return work.run(experiment(
        levels("1"),
        QStringLiteral("kind = 'lk'\nurl = 'ws://127.0.0.1:%1'\napi_key = 'tester'\napi_secret = '${env:SFU_SECRET}'\n")
                .arg(unused.port) +
            settings));
}

class LkDriverTest : public QObject {
    Q_OBJECT

private slots:
    void aLayoutsCapIsNoLossOfTracks() {
        Workspace work;
        const QJsonValue load = loadOf(
            replay(work, "v2.16-speaker-cap.txt", "publishers = 8\nsubscribers = 3\nlayout = 'speaker'\nvideo = false")
                .json);
        QCOMPARE(load["tracks_received"], 18);
        QCOMPARE(load["tracks_missing_percent"], 0);
        VERIFY_CONTAINS(work.read("called"),
                        "--video-publishers 0 --audio-publishers 8 --subscribers 3 --layout speaker");
        QCOMPARE(work.read("called").count("planted"), 1);
        QVERIFY(work.read("called").endsWith(" tester planted\n"));
    }

    void itsLossIsLabelledAsDiscardedFrames() {
        Workspace work;
        const Exit run = replay(work, "v2.16-lossy.txt",
                                "publishers = 2\nsubscribers = 2\n[limits]\nloss_percent = 1\np95_ms = 100");
        VERIFY_NEAR(loadOf(run.json)["discarded_frames_percent"].toDouble(), 6.013, 0.001);
        QVERIFY(run.json["stages"][0]["reasons"].toArray().contains("discarded frames 6.01 % (limit 1)"));
        QVERIFY(!run.out.contains("could not be measured"));
    }

    void failedTestersFailTheRunAlthoughLkExitsWithZero() {
        Workspace work;
        const Exit run = replay(work, "v2.16-udp-blocked.txt", "publishers = 1\nsubscribers = 2\naudio = false");
        QCOMPARE(run.status, 3);
        QCOMPARE(loadOf(run.json)["failures"]["ice"], 3);
        QVERIFY(loadOf(run.json)["mbit_per_s"].isNull() && loadOf(run.json)["loss_percent"].isNull());
    }

    void aMissingOrBrokenLkIsNamed() {
        Workspace work;
        const BoundSocket unused(SOCK_STREAM);
        const QString toml = experiment(
            levels("1"),
            QStringLiteral("kind = 'lk'\nurl = 'ws://127.0.0.1:%1'\napi_key = 'a'\napi_secret = 'b'").arg(unused.port));
        work.environment.insert("PATH", work.path({}));
        VERIFY_CONTAINS(work.run(toml).errors, "github.com/livekit/livekit-cli");
        work.script("lk", "echo 'context canceled' >&2; exit 1");
        VERIFY_CONTAINS(work.run(toml).errors, "status 1 and no report: context canceled");
    }
};

KNEEPOINT_UNTIMED_SUITE(LkDriverTest);

} // namespace
} // namespace kneepoint::test

#include "lk_driver_test.moc"
