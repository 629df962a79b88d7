#pragma once

#include "core/analysis/threshold_results.h"

#include <variant>

namespace kneepoint {

enum class Flag { Contaminated, GeneratorBound, Paced, Incomplete, NotRecovered };
constexpr EnumNames<Flag, 5> flagName{{"contaminated", "generator_bound", "paced", "incomplete", "not_recovered"}};

/// Whether a stage with this flag stays out of the knee and the models.
constexpr bool voidsStage(Flag flag) {
    return flag != Flag::Paced;
}

/// These structs hold the evidence for each trust issue. `site` is empty for the machine that Kneepoint runs on.
namespace trust {
struct StatedByTable {};
struct CutShort {
    Nanos measured;
    Millis planned;
    bool lostWorker;
};
struct OtherProcesses {
    QString site;
    double used;
    double cores;
    QMap<QString, double> byProgram;
};
struct StealTime {
    QString site;
    double withheld;
    double cores;
};
struct BusyWorker {
    QString site;
    QString workload;
    double percent;
};
struct LateWorker {
    QString site;
    QString workload;
    double milliseconds;
};
struct LateStart {
    QString workload;
    double milliseconds;
};
struct SocketDrops {
    QString workload;
    double packets;
};
struct GeneratorLimit {
    QString cause;
};
struct SiteShutOut {
    QString site;
    QString workload;
};
struct ClocksTooVague {
    ThresholdResult result;
    double uncertaintyMs;
};
struct FullPool {
    QString workload;
    QString key;
    double queuedPercent;
    double serviceMs;
};
struct Thinking {
    QString workload;
    double percent;
};
struct NotRecovered {
    int overload;
    int heldBefore;
};
struct HiddenWork {
    QString workload;
    double journeys;
};
struct StepsNotReached {
    QString workload;
    Millis thinkTime;
};

/// A `Check` here is one that could not be made, and a `ThresholdResult` is one whose figure is missing.
using Cause = std::variant<StatedByTable, CutShort, OtherProcesses, StealTime, BusyWorker, LateWorker, LateStart,
                           SocketDrops, GeneratorLimit, SiteShutOut, ClocksTooVague, FullPool, Thinking, HiddenWork,
                           StepsNotReached, NotRecovered, Check, ThresholdResult>;
} // namespace trust

/// A reason to doubt what a stage says about the target.
struct TrustIssue {
    Flag flag;
    trust::Cause cause;
};

QList<TrustIssue> trustIssuesOf(const StageResult& stage, const RunRecord& run,
                                const QList<ThresholdResult>& thresholds);

} // namespace kneepoint
