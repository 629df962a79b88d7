#pragma once

#include "core/analysis/figure_rows.h"

namespace kneepoint {

/// How much worse than its baseline a run may be. A figure that equals its limit passes.
struct GateLimits {
    double latencyFactor = 1.25;
    /// In points of a percentage, like the margin of loss.
    double errorMargin = 1;
    std::optional<double> lossMargin{};
    std::optional<double> throughputDropPercent{};
    bool knee = false;
};

struct GateCheck {
    Metric metric = Metric::P95;
    double baseline = 0;
    double limit = 0;
    /// Empty if the run did not measure it, which is no pass.
    std::optional<double> value{};

    [[nodiscard]] bool passed() const;
};

/// One row of the baseline, or one statement about the whole run.
struct GateRow {
    QString title{};
    QString workload{};
    std::optional<int> level{};
    QList<GateCheck> checks{};
    /// None means that it passed.
    QStringList failures{};
};

struct GateResult {
    GateLimits limits;
    QList<GateRow> rows{};
    QStringList notes{};

    [[nodiscard]] qsizetype failedRows() const;
    [[nodiscard]] bool passed() const { return failedRows() == 0; }
    [[nodiscard]] QString conclusion() const;
    /// The largest ratio of a latency to its baseline.
    [[nodiscard]] std::optional<double> worstLatencyRatio() const;
};

/// Throws InputError when a limit makes no sense.
GateResult gateRun(const RunRecord& run, const RunRecord& baseline, const GateLimits& limits);

/// The run's name for a workload of the baseline, or an empty string.
QString counterpartOf(const QString& name, const RunRecord& baseline, const RunRecord& run);

} // namespace kneepoint
