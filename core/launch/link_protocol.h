#pragma once

#include "core/common/enum_names.h"
#include "core/probes/probe.h"

/// One connection to another machine carries the pipes of all its workers and the samples of its probes, as lines of
/// "CHANNEL VERB PAYLOAD". docs/worker-protocol.md defines them.
namespace kneepoint::link {

constexpr int version = 1;
/// Starts the far end's first line. A login script may have printed anything before it.
constexpr auto greeting = "kneepoint-link ";
/// The far end dies, and its workers with it, when it has heard nothing for this long.
constexpr std::chrono::seconds lease{10};

enum class Verb { Beat, Clock, File, Open, Line, Close, Kill, Sample };
constexpr EnumNames<Verb, 8> verbName{{"beat", "clock", "file", "open", "line", "close", "kill", "sample"}};

struct Message {
    int channel = 0;
    Verb verb = Verb::Beat;
    QByteArray payload{};

    [[nodiscard]] QByteArray line() const;
    static std::optional<Message> parse(const QByteArray& line);
};

struct Sample {
    Gauges gauges{};
    ProbeNews news{};
    /// Why there is a gap.
    QString failure{};
    Instant taken{};

    [[nodiscard]] QJsonObject toJson() const;
    /// `offset` is added to its times.
    static Sample fromJson(const QJsonObject& json, Nanos offset);
};

/// The same for processes of one running kernel, and with `pids` only for those that see the same process ids.
QString machineIdentity();
QString pidsIdentity();

} // namespace kneepoint::link
