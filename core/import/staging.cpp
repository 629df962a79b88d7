#include "core/import/staging.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/import/formats.h"
#include <QFileInfo>
#include <cmath>

namespace kneepoint {
namespace {

const WorkloadOutline& outlineOf(const Imported& file) {
    return file.run.outline.workloads.first();
}

QList<Imported> takeIf(QList<Imported>& files, const std::function<bool(const Imported&)>& wanted) {
    const auto rest = std::ranges::stable_partition(files, wanted).begin();
    QList<Imported> taken(files.begin(), rest);
    files.erase(files.begin(), rest);
    return taken;
}

/// Locust writes a test's final figures to one file, and its users and seconds to another.
void joinLocustPairs(QList<Imported>& files) {
    for (qsizetype index = 0; index < files.size(); ++index) {
        // The final figures are those of the last test in the history.
        const QString path = files[index].run.sourcePath.section('.', 0, -2) + "_history.csv";
        const auto found = std::find_if(files.rbegin(), files.rend(),
                                        [&](const Imported& file) { return file.run.sourcePath == path; });
        const auto history = found == files.rend() ? files.end() : std::prev(found.base());
        if (history != files.end() && outlineOf(*history).kind == QLatin1String(locustKind) &&
            outlineOf(files[index]).kind == QLatin1String(locustKind)) {
            stageOf(files[index]).header.level = stageOf(*history).header.level;
            workloadOf(files[index])
                .figures.set(metric::activeUsers, workloadOf(*history).figures[metric::activeUsers]);
            files[index].seconds = history->seconds;
            files[index].ramp = history->ramp;
            files[index].run.warnings += history->run.warnings;
            workloadOf(files[index]).report[startKey] = workloadOf(*history).report.value(startKey);
            index -= history - files.begin() < index ? 1 : 0;
            files.erase(history);
        }
    }
}

/// A test at a rate that kept all of k6's users busy looks like a test of users, so one test at a rate decides for all.
void agreeOnRates(QList<Imported>& files) {
    const auto isRate = [](const Imported& file) { return outlineOf(file).levelUnit == LevelUnit::Rate; };
    const auto knowsRate = [](const Imported& file) {
        return file.run.stages.first().workloads.first().report.contains(offeredRateKey);
    };
    if (std::ranges::none_of(files, isRate) || !std::ranges::all_of(files, knowsRate)) {
        return;
    }
    for (Imported& file : files) {
        file.run.outline.workloads.first().levelUnit = LevelUnit::Rate;
        stageOf(file).header.level = static_cast<int>(
            std::lround(std::clamp<double>(workloadOf(file).report.value(offeredRateKey).toDouble(), 1, highestLevel)));
    }
}

/// An overloaded test understates the rate that it was given. Its iterations end at their first failure, and it runs on
/// while it waits for its last replies. The other tests of the series show how long an iteration and a test really are.
void restoreOfferedRates(QList<Imported>& files) {
    constexpr double plainlyMore = 1.05;
    constexpr double usualTimeoutSeconds = 10;
    if (!std::ranges::all_of(files, [](const Imported& file) {
            return file.offering && outlineOf(file).levelUnit == LevelUnit::Rate;
        })) {
        return;
    }
    Offering usual = *files.first().offering;
    for (const Imported& file : std::as_const(files)) {
        usual.requestsEach = std::max(usual.requestsEach, file.offering->requestsEach);
        usual.seconds = std::min(usual.seconds, file.offering->seconds);
    }
    for (Imported& file : files) {
        const Figures& figures = workloadOf(file).figures;
        const bool failed = figures[metric::failedPercent] >= 1;
        // One slow reply is no overload, and does not make every request of an iteration slow.
        const double slowMs =
            std::min(figures[metric::maxLatency].value_or(0), 2 * figures[metric::p95].value_or(HUGE_VAL));
        const double longestWait = slowMs / 1000 * usual.requestsEach + (failed ? usualTimeoutSeconds : 0);
        Offering offered = *file.offering;
        offered.requestsEach = failed ? usual.requestsEach : offered.requestsEach;
        offered.seconds = offered.seconds - longestWait <= usual.seconds + 1 ? usual.seconds : offered.seconds;
        if (offered.rate() > plainlyMore * file.offering->rate()) {
            const auto level = static_cast<int>(std::lround(std::min<double>(offered.rate(), highestLevel)));
            file.run.warnings << Text::tr(
                                     "%1 was overloaded and shows %2 requests a second. By the other tests, it was "
                                     "given %3. If that is wrong, give --levels.")
                                     .arg(QFileInfo(file.run.sourcePath).fileName(),
                                          QString::number(stageOf(file).header.level), QString::number(level));
            stageOf(file).header.level = level;
        }
    }
}

void attachStats(QList<Imported>& loads, QList<Imported> stats) {
    if (!stats.isEmpty() && stats.size() != loads.size()) {
        throw InputError(
            Text::tr("Give one log of docker stats for each file of load results, in the same order, or none."));
    }
    for (qsizetype index = 0; index < stats.size(); ++index) {
        stageOf(loads[index]).probes = stageOf(stats[index]).probes;
        loads[index].run.outline.probes = stats[index].run.outline.probes;
        loads[index].run.warnings += stats[index].run.warnings;
    }
}

void setLevels(QList<Imported>& files, const QList<int>& levels) {
    if (!levels.isEmpty() &&
        (levels.size() != files.size() || std::ranges::min(levels) < 1 || std::ranges::max(levels) > highestLevel)) {
        throw InputError(Text::tr("Give %n level(s) from 1 to %1, one for each test in the files.", nullptr,
                                  static_cast<int>(files.size()))
                             .arg(highestLevel));
    }
    for (qsizetype index = 0; index < files.size(); ++index) {
        int& level = stageOf(files[index]).header.level;
        Figures& figures = workloadOf(files[index]).figures;
        if (const auto active = figures[metric::activeUsers]; active && level > 0) {
            figures.set(metric::activeUsers, *active * levels.value(index, level) / level);
        }
        level = levels.value(index, level);
        if (level == 0 && files.size() > 1) {
            throw UnknownLevels(
                Text::tr("%1 does not say how much load there was. Give each test's level with --levels.")
                    .arg(QFileInfo(files[index].run.sourcePath).fileName()));
        }
        if (level == 0) {
            level = 1;
            files[index].run.warnings << Text::tr(
                "The file does not say how much load there was, so its level is given as 1.");
        }
    }
}

void append(Imported& whole, Imported& file) {
    StageResult stage = stageOf(file);
    StageHeader& header = stage.header;
    const QString& name = outlineOf(whole).name;
    const StageHeader last = whole.run.stages.isEmpty() ? StageHeader() : whole.run.stages.last().header;
    header.index = static_cast<int>(whole.run.stages.size());
    header.repeat = last.level == header.level ? last.repeat + 1 : 1;
    header.start =
        header.index == 0
            ? 0s
            : last.start +
                  std::max<Nanos>(
                      last.timing.end(),
                      fromSeconds(whole.run.stages.last().workloads.first().report["snapshots"].toDouble())) +
                  1s;
    header.workloadLevels = {{name, header.level}};
    stage.workloads = {{name, stage.workloads.first()}};
    stage.workloads[name].level = header.level;
    whole.run.stages << stage;
    file.seconds.replay(
        [&](const WorkerFrame& frame) {
            whole.seconds.add(WorkerFrame{header.index, name, 0, frame.frame});
        },
        [&](Reading reading) {
            reading.stage = header.index;
            reading.end += header.start;
            whole.seconds.add(reading);
        });
    whole.run.warnings += file.run.warnings;
    whole.run.outline.probes += file.run.outline.probes;
}

} // namespace

Imported stageTogether(QList<Imported> files, const QList<int>& levels) {
    joinLocustPairs(files);
    const auto isStats = [](const Imported& file) { return outlineOf(file).kind == QLatin1String(dockerStatsKind); };
    const QList<Imported> stats = std::ranges::all_of(files, isStats) ? QList<Imported>() : takeIf(files, isStats);
    attachStats(files, stats);
    if (files.size() == 1 && levels.isEmpty() && files.first().ramp) {
        Imported ramp = *files.first().ramp;
        if (!stats.isEmpty()) {
            ramp.run.warnings << Text::tr(
                "The log of docker stats was left out, since it has no times by which to match it with "
                "the stages. Give --levels to keep it, or take the CPU from Prometheus.");
        }
        return ramp;
    }
    agreeOnRates(files);
    if (levels.isEmpty()) {
        restoreOfferedRates(files);
    }
    setLevels(files, levels);
    std::ranges::stable_sort(files, {}, [](const Imported& file) { return file.run.stages.first().header.level; });
    Imported whole{files.first().run};
    whole.run.stages.clear();
    for (Imported& file : files) {
        if (outlineOf(file).levelUnit != outlineOf(whole).levelUnit ||
            outlineOf(file).workUnit != outlineOf(whole).workUnit) {
            throw InputError(
                Text::tr("The levels of %1 and %2 count different things, so they cannot be stages of one run.")
                    .arg(whole.run.name, file.run.name));
        }
        append(whole, file);
    }
    whole.run.warnings.removeDuplicates();
    whole.run.outline.probes.removeDuplicates();
    return whole;
}

} // namespace kneepoint
