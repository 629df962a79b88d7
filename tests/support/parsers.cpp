#include "tests/support/parsers.h"

#include "core/analysis/findings.h"
#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/draft/draft.h"
#include "core/experiment/resolve.h"
#include "core/import/import.h"
#include "core/launch/link_protocol.h"
#include "core/load/held/event_parser.h"
#include "core/load/http/reply.h"
#include "core/load/k6/k6_samples.h"
#include "core/load/media/stream_receiver.h"
#include "core/load/script/extraction.h"
#include "core/load/values/text_template.h"
#include "core/load/webrtc/media/rtcp.h"
#include "core/load/webrtc/media/rtp_view.h"
#include "core/load/webrtc/signalling/proto.h"
#include "core/load/webrtc/transport/sdp.h"
#include "core/load/webrtc/transport/stun.h"
#include "core/load/websocket/phoenix.h"
#include "core/metrics/stage_totals.h"
#include "core/metrics/timeline.h"
#include "core/probes/kubernetes/container_shell.h"
#include "core/probes/prometheus/query.h"
#include "core/tables/json_output.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QDir>
#include <QJsonDocument>

namespace kneepoint::test {
namespace {

void expect(bool holds, const char* property) {
    if (!holds) {
        throw std::logic_error(property);
    }
}

std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.data(), static_cast<std::size_t>(bytes.size())};
}

QByteArrayList filesIn(const QString& folder, const QStringList& names = {}) {
    QByteArrayList files;
    for (const QFileInfo& file : QDir(dataFile(folder)).entryInfoList(names, QDir::Files, QDir::Name)) {
        files << readFile(file.filePath(), mebibyte);
    }
    return files;
}

void readExperiment(const QByteArray& input) {
    // With no environment, and in a folder where the files that it names are not.
    resolve({Document::parse(input, "/nonexistent/experiment.toml"), {}, QProcessEnvironment()}, builtInCatalog());
}

void readResults(const QByteArray& input) {
    static const Workspace work;
    QFile file(work.path("results"));
    expect(file.open(QFile::WriteOnly | QFile::Unbuffered) && file.write(input) == input.size(), "the file is written");
    const RunRecord run =
        importFiles({file.fileName()}, {.levels = input.contains("level") ? QList<int>() : QList{5}}).run;
    runToJson(run, analyse(run));
}

void readFrame(const QByteArray& input) {
    const Frame frame = Frame::fromJson(QJsonDocument::fromJson(input).object());
    expect(Frame::fromJson(frame.toJson()).sequence == frame.sequence, "a stored frame can be read again");
    const StageHeader stage{.workloadLevels = {{"load", 1}}};
    StageTotals totals(stage);
    Timeline timeline;
    timeline.add(stage);
    timeline.add(WorkerFrame{0, "load", 0, frame});
    totals.add(WorkerFrame{0, "load", 0, frame});
    const Figures figures = totals.result(true).workloads["load"].figures;
    expect(figures[metric::p50] <= figures[metric::maxLatency], "no percentile exceeds the maximum");
}

void readReply(const QByteArray& input) {
    const auto successIn = [&](std::size_t step) -> std::optional<std::pair<int, std::int64_t>> {
        Reply reply;
        reply.interest.text = "needle";
        reply.restart();
        ReplyParser parser;
        parser.expect(reply);
        std::optional<Outcome> outcome;
        for (std::size_t at = 0; at < viewOf(input).size() && !outcome; at += step) {
            outcome = parser.feed(viewOf(input).substr(at, step));
        }
        const Outcome ended = outcome ? *outcome : parser.finish();
        return ended.failure ? std::nullopt : std::optional(std::pair(ended.status, ended.bodyBytes));
    };
    const auto whole = successIn(viewOf(input).size());
    const auto pieces = successIn(7);
    expect(!whole || !pieces || whole == pieces, "a reply is the same however it is split");
}

void readEvents(const QByteArray& input) {
    const auto eventsIn = [&](std::size_t step) {
        EventParser parser(mebibyte);
        QByteArrayList events;
        const EventParser::Listener listener{[&](const QByteArray& type) { events << type; }, [&] { events << ":"; }};
        for (std::size_t at = 0; at < viewOf(input).size() && parser.feed(viewOf(input).substr(at, step), listener);) {
            at += step;
        }
        return events;
    };
    expect(eventsIn(viewOf(input).size()) == eventsIn(1), "events are the same however they are split");
}

void readPacket(const QByteArray& input) {
    const webrtc::Bytes packet(input.begin(), input.end());
    if (const auto message = webrtc::stun::Message::read(packet)) {
        expect(message->find(webrtc::stun::Attribute::Username).value_or(packet).size() <= packet.size() &&
                   !message->isSealedWith("another password"),
               "STUN stays within its packet");
        const auto relayed = message->address(webrtc::stun::Attribute::RelayedAddress);
        expect((!relayed || !relayed->host().isEmpty()) && message->errorCode() < 1000, "TURN's attributes are whole");
    }
    const webrtc::RtpView rtp{packet};
    expect(rtp.payload().size() + rtp.extension(1).size() <= packet.size(), "RTP stays within its packet");
    webrtc::rtcp::read(packet, {[](auto, auto) {}, [](auto, auto) {}, [](auto) {}});
    if (const auto header = RtpHeader::read(packet)) {
        static const StreamPlan plan(MediaFormat::audio(20'000), 1, 0);
        const LoadProfile profile(1, {0s, 1h});
        MediaTotals totals(profile);
        StreamReceiver(plan, 0ns).arrive(*header, packet.size(), Instant(1h), totals);
    }
    for (const webrtc::Proto& part : webrtc::Proto(input).all(1)) {
        expect(part[2].bytes().size() <= input.size() || part.number(3) != 0, "a field lies within its message");
    }
}

QByteArrayList samplePackets() {
    std::array<webrtc::Bytes, 3> packets{webrtc::Bytes(40)};
    RtpHeader{.ssrc = 1}.write(packets[0]);
    webrtc::rtcp::writeSenderReport(packets[1], {1, 2, 3, 4, 5});
    webrtc::rtcp::writeNack(packets[1], 1, std::array<std::uint16_t, 3>{1, 2, 40});
    webrtc::rtcp::writeKeyframeRequest(packets[1], 1);
    webrtc::stun::Writer request(webrtc::stun::Type::BindingRequest, {});
    request.add(webrtc::stun::Attribute::Username, packets[0]);
    packets[2] = request.seal("password");
    QByteArrayList samples{webrtc::Proto().set(1, webrtc::Proto().set(2, QString("text")).set(3, qint64{7})).bytes()};
    for (const webrtc::Bytes& packet : packets) {
        samples << QByteArray(reinterpret_cast<const char*>(packet.data()), std::ssize(packet));
    }
    return samples;
}

/// The first line is the query.
void readMetrics(const QByteArray& input) {
    const QString text = QString::fromUtf8(input);
    const prometheus::Scrape scrape = prometheus::parseExposition(text.section('\n', 1));
    prometheus::Scrape known;
    Gauges parts;
    prometheus::Query(text.section('\n', 0, 0)).addParts(parts, "series", {{scrape, takeIncreases(known, scrape), 1s}});
}

/// The first line is the rule.
void readValue(const QByteArray& input) {
    const auto none = [](const QByteArray&) { return std::optional<std::string>(); };
    ReplyView reply(input.mid(input.indexOf('\n') + 1), none, none);
    Values values;
    values.set("a", Extraction(QString::fromUtf8(input).section('\n', 0, 0))
                        .takeFrom(reply, values.dice)
                        .value_or(input.toStdString()));
    expect(QJsonDocument::fromJson(TextTemplate::ofMessage(R"({"a": "{{a}}", "b": {{a}}})").fill(values)).isObject(),
           "a value stays a value in JSON");
}

void readLines(const QByteArray& input) {
    K6Samples samples(LoadProfile(1, {0ms, 1h}));
    samples.start({});
    for (const QByteArray& line : input.split('\n')) {
        samples.readLine(viewOf(line));
        phoenix::decode(line);
        if (const auto message = link::Message::parse(line)) {
            link::Sample::fromJson(QJsonDocument::fromJson(message->payload).object(), 1s);
        }
    }
    Frame frame;
    frame.last = true;
    samples.moveTo(frame);
    usageInListing(input);
    expect(!webrtc::LocalDescription().answer(webrtc::RemoteDescription::parse(input)).isEmpty(),
           "an offer is answered");
}

constexpr auto sampleFrame =
    R"({"type":"frame","protocol":1,"sequence":1,"phase":"measure","end_s":2.0,"span_s":1.0,"measured":{"counters":)"
    R"({"requests":50,"succeeded":49,"packets_expected":9,"client_ms":5,"step:1:a":1},"failures":{"timeout":1},)"
    R"("histograms":{"latency":{"min_ns":1000000,"max_ns":1000000,"sum_ns":49000000,"buckets":[1780,49]}}},)"
    R"("worker":{"cpu_s":0.01,"memory_mib":18,"lag":{}}})";

} // namespace

bool Parser::accepts(const QByteArray& input) const {
    return errorOf([&] { read(input); }) == u"no error";
}

const QList<Parser>& parsers() {
    static const QList<Parser> all{
        {"experiments", filesIn("../../resources/templates", {"*.toml"}), readExperiment},
        {"results",
         filesIn({}, {"*.csv", "*.md"}) + filesIn("results") + filesIn("lk") +
             QByteArrayList{
                 "timeStamp,elapsed,label,responseCode,success,allThreads\n1700000000000,12,home,200,true,5\n"
                 "1700000002000,20,home,500,false,5\n"},
         readResults},
        {"recordings", filesIn("recordings"), [](const QByteArray& input) { draftWorkload(input); }},
        {"frames", {sampleFrame}, readFrame},
        {"HTTP replies",
         {"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n6\r\nneedle\r\n0\r\n\r\n",
          "HTTP/1.1 200 OK\r\nContent-Length: 5\r\nConnection: keep-alive\r\n\r\nhello"},
         readReply},
        {"server-sent events", {"\xEF\xBB\xBF: hi\r\nevent: tick\rid: 1\nretry: 50\ndata: x\n\ndata\n\n"}, readEvents},
        {"packets", samplePackets(), readPacket},
        {"Prometheus",
         {"quantile(0.9, t{code=~\"2..\"})\n# TYPE t histogram\nt_bucket{code=\"200\",le=\"0.5\"} 4\n"
          "t_bucket{code=\"200\",le=\"+Inf\"} 5\nt_count 5 1700000000\n",
          "percent(a_total{b!=\"\\\"\"}, a_total) or 0\na_total{b=\"c\\n\"} 1e3\n"},
         readMetrics},
        {"extractions",
         {"json: items[0].id\n{\"items\": [{\"id\": 7}]}", "regex: id=(\\d+)\nid=7",
          "html: form#a > input.b[name='c']@value\n<form id=a><input class=b name=c value=7>"},
         readValue},
        {"lines of other programs",
         filesIn("results", {"k6-lines.jsonl"}) +
             QByteArrayList{
                 R"(["1","2","room:1","phx_reply",{"status":"ok"}])", R"(3 sample {"gauges":{"a":1},"taken_ns":5})",
                 "/proc/uptime:1.5 9\ncpu.stat:usage_usec 25\nmemory.current:31\nmemory.stat:inactive_file 1\n",
                 R"({"metric":"iteration_duration","data":{"time":"1070-01-01T00:00:00Z","value":1e30}})",
                 R"({"metric":"iteration_duration","data":{"time":"9999-01-01T00:00:00Z","value":-1e30}})",
                 ("v=0\r\na=ice-lite\r\nm=video 9 UDP 96\r\na=mid:0\r\na=rtpmap:96 VP8/90000\r\n"
                  "a=rtcp-fb:96 nack\r\na=fingerprint:sha-256 AA\r\na=candidate:1 1 udp 1 ::1 9 typ host\r\n")},
         readLines}};
    return all;
}

} // namespace kneepoint::test
