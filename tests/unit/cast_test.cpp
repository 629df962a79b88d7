#include "core/load/webrtc/cast.h"
#include "core/load/webrtc/room_traffic.h"
#include "core/load/webrtc/signalling/ready_tokens.h"
#include "core/load/webrtc/turnover.h"
#include "core/load/webrtc/webrtc_kind.h"
#include "tests/support/experiments.h"
#include "tests/support/sfu.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace kneepoint::test {
namespace {

using namespace webrtc;

Settings webRtcWith(const QJsonObject& keys) {
    return {keys, webRtcKind().description.fields};
}

QJsonObject kindOfRoom(int people, double share, const QJsonValue& presenters = QJsonValue::Undefined) {
    QJsonObject room{{"people", people}, {"share", share}};
    room.insert("presenters", presenters);
    return room;
}

class CastTest : public QObject {
    Q_OBJECT

    static QString problemsOf(const QString& lines, const QString& stages = levels("2")) {
        const Workspace work;
        const Exit checked = work.command(
            {"check",
             work.write(
                 "a.toml",
                 ("name = 'a'\n" + experiment(stages, "kind = 'webrtc'\nserver = 'janus'\n" + lines)).toUtf8())});
        return checked.out + checked.errors;
    }

private slots:
    void cappedViewsWatchEveryPublisherAlike() {
        const Cast cast(webRtcWith({{"layout", "5x5"}}), 30);
        QMap<int, int> watchers;
        for (const Role& role : cast.roles()) {
            const QMap<int, int> view = cast.roleIn(cast.rooms(), role).value().view;
            QCOMPARE(view.size(), role.publishes ? 0 : 25);
            for (const int publisher : view.keys()) {
                ++watchers[publisher];
            }
        }
        QCOMPARE(watchers.values(), QList<int>(30, 25));
    }

    void everyNetworkGetsItsShareOfCameras() {
        const Cast cast(webRtcWith({{"room", QJsonArray{kindOfRoom(4, 1)}},
                                    {"cameras_percent", 50},
                                    {"network", QJsonArray{QJsonObject{{"name", "poor"}, {"share_percent", 5}}}}}),
                        100);
        QMap<bool, int> poorByCamera;
        for (const Role& role : cast.roles()) {
            poorByCamera[cast.sourceOf(role.room, role.person).tracks.contains(TrackKind::Camera)] +=
                role.network == 0 ? 1 : 0;
        }
        QCOMPARE(poorByCamera.values(), (QList{10, 10}));
    }

    void theRoomModelAddsUpToTheCastsOwnStreams_data() {
        QTest::addColumn<QString>("client");
        QTest::addColumn<QString>("layout");
        QTest::newRow("steady") << "steady"
                                << "3x3";
        QTest::newRow("browser") << "browser"
                                 << "all";
        QTest::newRow("speaker") << "browser"
                                 << "speaker";
    }

    void theRoomModelAddsUpToTheCastsOwnStreams() {
        QFETCH(QString, client);
        QFETCH(QString, layout);
        const Settings settings =
            webRtcWith({{"client", client},
                        {"layout", layout},
                        {"screen_share_percent", 100},
                        {"room", QJsonArray{kindOfRoom(2, 1), kindOfRoom(5, 1), kindOfRoom(30, 1, 1)}}});
        const Cast cast(settings, 3);
        constexpr auto wholeRounds = 40s;
        Traffic counted;
        for (const Role& role : cast.roles()) {
            const QMap<int, int> view = cast.roleIn(cast.rooms(), role).value().view;
            for (const auto& [publisher, layer] : view.asKeyValueRange()) {
                for (const auto& [kind, layers] : cast.sourceOf(role.room, publisher).tracks) {
                    const StreamPlan& plan = layers[std::min(static_cast<std::size_t>(layer), layers.size() - 1)];
                    counted.packetsOut += static_cast<double>(plan.dueBefore(1h + wholeRounds) - plan.dueBefore(1h)) /
                                          toSeconds(wholeRounds);
                    ++counted.tracks;
                }
            }
        }
        const RoomModel model = roomModelOf(settings);
        Traffic planned;
        for (const RoomShare& room : model.mix) {
            planned = planned + model.trafficIn().of(room, model.tiles);
        }
        QCOMPARE(planned.tracks, counted.tracks);
        QCOMPARE(planned.packetsOut, counted.packetsOut);
    }

    void placesAreLeftAndTakenInTheOrderOfTime() {
        const Instant origin(1h);
        Turnover turnover(origin, 8s, 2);
        QStringList changes;
        while (const auto change = turnover.take(origin + 10s)) {
            changes << QStringLiteral("%1%2@%3")
                           .arg(change->leaves ? '-' : '+')
                           .arg(change->place)
                           .arg((change->at - origin) / 1s);
        }
        QCOMPARE(changes.join(' '), "-0@2 +0@3 -1@6 +1@7 -0@10");
    }

    void tokensAreSeatedByTheirRoomsAndRights() {
        const Workspace work;
        const QString viewer = Sfu::liveKitToken(
            {}, "viewer", {{"video", QJsonObject{{"room", "large"}, {"roomJoin", true}, {"canPublish", false}}}});
        const QStringList all{viewer,
                              Sfu::liveKitToken("large", "a"),
                              Sfu::liveKitToken("large", "b"),
                              Sfu::liveKitToken("small", "a"),
                              Sfu::liveKitToken("small", "b"),
                              Sfu::liveKitToken("small", "b")};
        const ReadyTokens tokens(work.write("tokens.csv", ("\"" + all.join("\",\r\n\"") + '"').toUtf8()));
        const QList<QByteArrayList> seated = tokens.seat({{2, 0, true}, {1, 2, true}}).value();
        QCOMPARE(seated[0].first(), all[3].toUtf8());
        QCOMPARE(seated[1].last(), viewer.toUtf8());
        QVERIFY(!tokens.seat({{3, 0, true}}));
        const QString old = work.write("old.txt", ("\n" + Sfu::liveKitToken("a", "a", {{"exp", 1}})).toUtf8());
        QCOMPARE(errorOf([&] { std::ignore = ReadyTokens(old); }), "the token on line 2 has expired");
    }

    void whatCannotWorkIsRefused() {
        const QString local = "url = 'ws://127.0.0.1:1'\n";
        VERIFY_CONTAINS(problemsOf(local + clientNetwork("a", 60, {}) + clientNetwork("b", 60, {})), "more than 100");
        VERIFY_CONTAINS(problemsOf(local + clientNetwork("a", 5, "transport = 'relay'")),
                        "needs the workload's `turn_url`");
        VERIFY_CONTAINS(problemsOf(local + clientNetwork("a", 5, "transport = 'tcp'\nloss_percent = 1")),
                        "TCP loses no packets");
        VERIFY_CONTAINS(problemsOf(local + clientNetwork("a", 5, "kbps = 500")), "learns of a cap only");
        VERIFY_CONTAINS(problemsOf(local + "stay = '20s'"), "three times `join_timeout`");
        VERIFY_CONTAINS(problemsOf(local + "publishers = 2" + roomOf(3)), "remove `publishers`");
        VERIFY_CONTAINS(problemsOf(local + roomOf(3, "presenters = 3")), "more `people` than `presenters`");
    }

    // `check` only reads the file.
    void aCrowdOnLiveKitCloudIsWarnedOf() {
        const QString cloud = "url = 'wss://example.livekit.cloud'\n";
        VERIFY_CONTAINS(problemsOf(cloud, levels("26")), "acceptable use policy");
        QVERIFY(!problemsOf(cloud, levels("25")).contains("acceptable use policy"));
    }
};

KNEEPOINT_SUITE(CastTest);

} // namespace
} // namespace kneepoint::test

#include "cast_test.moc"
