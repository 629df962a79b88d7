#include "core/metrics/run_seconds.h"

#include "core/common/json.h"

namespace kneepoint {

void RunSeconds::add(const WorkerFrame& frame) {
    m_frames << QJsonObject{{"stage", frame.stage},
                            {"workload", frame.workload},
                            {"worker", frame.worker},
                            {"frame", frame.frame.toJson()}};
}

void RunSeconds::add(const Reading& reading) {
    m_readings << QJsonObject{{"stage", reading.stage},
                              {"probe", reading.probe},
                              {"end_s", toSeconds(reading.end)},
                              {"span_s", toSeconds(reading.span)},
                              {"phase", phaseName(reading.phase)},
                              {"gauges", toJsonObject(reading.gauges)}};
}

void RunSeconds::replay(const std::function<void(const WorkerFrame&)>& onFrame,
                        const std::function<void(const Reading&)>& onReading) const {
    for (const QJsonValue each : m_frames) {
        onFrame({each["stage"].toInt(), each["workload"].toString(), each["worker"].toInt(),
                 Frame::fromJson(each["frame"].toObject())});
    }
    for (const QJsonValue each : m_readings) {
        onReading({each["stage"].toInt(), each["probe"].toString(), fromSeconds(each["end_s"].toDouble()),
                   fromSeconds(each["span_s"].toDouble()),
                   phaseName.parse(each["phase"].toString()).value_or(Phase::Drain),
                   fromJsonObject<double>(each["gauges"])});
    }
}

RunSeconds RunSeconds::fromJson(const QJsonValue& json) {
    RunSeconds seconds;
    seconds.m_frames = json["frames"].toArray();
    seconds.m_readings = json["readings"].toArray();
    return seconds;
}

} // namespace kneepoint
