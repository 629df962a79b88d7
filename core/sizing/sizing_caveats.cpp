#include "core/sizing/sizing_caveats.h"

#include "core/analysis/resources.h"
#include "core/common/text.h"
#include "core/metrics/reading.h"
#include "core/sizing/sizing_row.h"
#include "core/wording/caveats.h"

namespace kneepoint {
namespace {

constexpr double poorFit = 0.9;
constexpr double worthMeasuring = 1.1;

Phrases onUncheckedResources(const Sizing& sizing) {
    Phrases caveats;
    for (const SizingRow& row : sizing.rows) {
        if (row.machine.memoryGib && !sizing.otherCosts.memory) {
            caveats << Text::tr("Memory was not checked: it was not measured.");
        }
        if (row.machine.mbitPerSecond) {
            caveats << (sizing.otherCosts.mbitPerUnit > 0
                            ? Text::tr("Bandwidth counts bodies and payloads. Headers and encryption come on top.")
                            : Text::tr("Bandwidth was not checked: it was not measured."));
        }
        if (row.machine.ports && sizing.request.rooms.shares.isEmpty()) {
            caveats << Text::tr("Ports were not checked: that needs a room size.");
        }
    }
    return caveats;
}

Phrases onScaling(const Sizing& sizing) {
    const auto anyRow = [&](Reach reach) { return std::ranges::count(sizing.rows, reach, &SizingRow::reach) > 0; };
    Phrases caveats;
    if (sizing.request.isLinear() && anyRow(Reach::BeyondKnee)) {
        caveats << Text::tr("Rows beyond the knee assume that CPU caused it and that the target can use more cores. "
                            "Measure on such a machine before buying it.");
    } else if (sizing.request.isLinear() && anyRow(Reach::BeyondMeasured)) {
        caveats << Text::tr("Rows beyond the measured range assume that cost stays linear and that the target can "
                            "use every core. A knee may come first.");
    } else if (anyRow(Reach::BeyondKnee)) {
        caveats << Text::tr(
            "With more cores, another limit may come first. Verify a row beyond the knee before buying it.");
    }
    if (!sizing.request.isLinear() && !sizing.hasKnee) {
        caveats << Text::tr("The run never reached a knee, so an instance may carry more. Run higher levels.");
    }
    if (std::ranges::count(sizing.rows, Resource::Threads, &SizingRow::binding) > 0) {
        caveats << Text::tr("Sizing assumes that the target can use only as many cores as its threads kept busy in the "
                            "run, or one if they were not measured. With more workers it may carry more.");
    }
    if (sizing.instance && !sizing.growsWithCores() && sizing.hasKnee && !sizing.scaling && !sizing.sharedLimit()) {
        caveats << Text::tr(
            "Sizing assumes that each instance has this limit to itself. If instances would share it, as they might "
            "share a rate limit or a slow dependency, size a run at one replica together with a run at two.");
    }
    return caveats;
}

Phrases onModel(const Sizing& sizing, const Curve& curve) {
    Phrases caveats;
    if (sizing.tiers.isEmpty()) {
        return {sizing.scaling
                    ? Phrase()
                    : Phrase(Text::tr("The target's CPU was not measured, so each instance needs a machine like "
                                      "the one that it was tested on."))};
    }
    const CostModel& model = sizing.tiers.first().model;
    if (model.fit && model.fit->rSquared < poorFit) {
        caveats << Phrase(Text::tr("A straight line fits these stages poorly (R² %1)."), model.fit->rSquared);
    }
    if (model.method != sizing.request.method) {
        caveats << Text::tr("No straight line fits these stages well, so the safer per-stage ratio is used.");
    }
    const auto ratio = fitCostModel(sizing.points, CostMethod::Ratio).value;
    if (model.fit && ratio && ratio->perUnit > 1.5 * model.perUnit) {
        caveats << Phrase(
            Text::tr("The choice of model matters: the per-stage ratio puts the cost at %1 cores a unit, not %2."),
            ratio->perUnit, model.perUnit);
    }
    if (sizing.request.isLinear() && sizing.request.probe.isEmpty() && curve.probes.size() > 1) {
        caveats << Text::tr("CPU is the sum of the probes %1.").arg(curve.probes.join(", "));
    }
    if (curve.workloads.size() > 1 && curve.workloads.last().fixedLevel) {
        caveats << Text::tr("Workloads held at a fixed level are part of the base cost.");
    }
    return caveats;
}

/// A quota, where the target has one, is the budget that its headroom counts from.
Phrases onQuota(const Sizing& sizing, const CurveFindings& findings) {
    constexpr double boundByCpu = 0.7;
    const QString probe = sizing.tiers.value(0).probe;
    const auto stage = stageAtKnee(findings.curve, findings.knee);
    const auto quota =
        stage ? cpuQuotaIn(*stage, probe.isEmpty() ? findings.curve.probes : QStringList{probe}) : std::nullopt;
    if (!quota || sizing.tiers.size() != 1) {
        return {};
    }
    Phrases caveats{{Text::tr("Within its present quota of %1 cores, at up to %2 % of it, the target carries %3 %4."),
                     quota, sizing.request.headroomPercent, sizeRow(sizing, {.cores = *quota}).units,
                     describeWorkUnit(sizing.unit)}};
    const auto used = findings.curve.measure(metric::cpuMean, probe)(*stage);
    if (sizing.hasKnee && used && *used < boundByCpu * *quota) {
        caveats << Phrase(
            Text::tr("At the knee it used only %1 % of that quota, so more cores may not carry it further."),
            100 * *used / *quota);
    }
    return caveats;
}

Phrases onCores(const RunRecord& run) {
    Phrases caveats;
    if (!run.host["cpu"].toString().isEmpty()) {
        caveats << Text::tr("A core here means a core of the tested host: %1.").arg(run.host["cpu"].toString());
    } else if (run.host.contains("site")) {
        caveats << Text::tr("A core here means a core of the nodes on which the target's pods ran.");
    }
    for (const QString& site : run.outline.machines.keys()) {
        if (const QJsonValue cpu = run.outline.machines[site]["cpu"];
            cpu != run.host["cpu"] && run.stages.value(0).probes.contains(hostProbeAt(site))) {
            caveats << Text::tr("The probes on %1 measured other cores: %2.").arg(site, cpu.toString());
        }
    }
    return caveats;
}

} // namespace

Phrases sizingCaveats(const Sizing& sizing, const RunRecord& run, const CurveFindings& findings) {
    Phrases caveats =
        onUncheckedResources(sizing) + onScaling(sizing) + onQuota(sizing, findings) + onModel(sizing, findings.curve);
    if (findings.curve.workloads.value(0).tracksEach == 1 && sizing.unit == WorkUnit::Tracks) {
        caveats << Text::tr("Each person sends one track, as in the run.");
    }
    if (sizing.roomPricing && sizing.roomPricing->spread > worthMeasuring) {
        caveats << Phrase(
            Text::tr("The run had a different kind of room, so these rooms are sized at the high end of what a "
                     "publisher usually costs. A node may hold up to %1 times as many. To be sure, run these rooms, or "
                     "size a run of meetings together with a run of a webinar."),
            sizing.roomPricing->spread);
    }
    caveats << run.message;
    caveats += caveatsOf(run, analyse(run)) + onCores(run);
    caveats.removeIf([](const Phrase& caveat) { return caveat.isEmpty(); });
    return withoutRepeats(caveats);
}

} // namespace kneepoint
