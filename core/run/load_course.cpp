#include "core/run/load_course.h"

#include "core/experiment/schema.h"

#include <cmath>

namespace kneepoint {
namespace {

/// Every worker has to hear of an extension while its window is still open.
constexpr Millis latestExtension = 2s;
constexpr Millis latestCut = 400ms;
constexpr Millis longestStage = 168h;

} // namespace

void LoadCourse::begin(const StageHeader& first) {
    m_stages.first() = first;
    lineUp();
}

void LoadCourse::lineUp() {
    for (qsizetype index = m_current + 1; index < m_stages.size(); ++index) {
        const StageHeader before = m_stages[index - 1];
        StageHeader& stage = m_stages[index];
        stage.index = before.index + 1;
        stage.start = before.start + before.timing.end();
        stage.workerSites = before.workerSites;
        stage.part->leg = static_cast<int>(index);
        stage.part->falls = !stage.isSlice() && stage.level < before.level;
    }
}

bool LoadCourse::extend(Millis more, Nanos now, const Experiment& experiment) {
    const auto isFarEnough = [&](const StageHeader& stage) {
        return stage.start + stage.timing.end() - now >= latestExtension;
    };
    if (!current().isSlice()) {
        if (!isFarEnough(current()) || current().timing.duration + more > longestStage) {
            return false;
        }
        m_stages[m_current].timing.duration += more;
        lineUp();
        return true;
    }
    const auto before = std::find_if(m_stages.begin() + m_current, m_stages.end(), isFarEnough);
    if (before == m_stages.end() || before->part->entry != current().part->entry ||
        m_stages.last().index + 1 >= mostStages) {
        return false;
    }
    const auto level = static_cast<int>(std::max(1L, std::lround(before->part->slope.to)));
    StageHeader pause = experiment.stage(before->turn, level, before->repeat);
    pause.timing = {0ms, more};
    pause.part = before->part;
    pause.part->slope = Slope::flat(level);
    m_stages.insert(before + 1, pause);
    lineUp();
    return true;
}

bool LoadCourse::skip(Nanos now) {
    if (current().isSlice() && leaveOut(now, [entry = current().part->entry](const StageHeader& stage) {
            return stage.isSlice() && stage.part->entry == entry;
        })) {
        return true;
    }
    StageTiming& timing = m_stages[m_current].timing;
    Millis end{0};
    while (current().start + end < now + latestCut) {
        end = timing.tickEnd(end);
    }
    if (end >= timing.end()) {
        return false;
    }
    timing = {std::min(timing.warmup, end), std::max(0ms, end - timing.warmup)};
    lineUp();
    return true;
}

bool LoadCourse::leaveOutAbove(int level, Nanos now) {
    return leaveOut(now, [level](const StageHeader& stage) { return stage.level > level; });
}

bool LoadCourse::leaveOut(Nanos now, const std::function<bool(const StageHeader&)>& unwanted) {
    const int under = current().index;
    const qsizetype removed = m_stages.removeIf([&](const StageHeader& stage) {
        return stage.index > under && stage.start >= now + latestCut && unwanted(stage);
    });
    // A ramp that follows must start from where the load is, and not from a level that was left out.
    for (qsizetype index = m_current + 1; index < m_stages.size() && removed > 0; ++index) {
        Slope& slope = m_stages[index].part->slope;
        slope.from = slope.ramp > 0ms ? std::min(slope.from, m_stages[index - 1].part->slope.to) : slope.from;
    }
    lineUp();
    return removed > 0;
}

} // namespace kneepoint
