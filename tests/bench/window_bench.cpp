#include "core/analysis/statistics.h"
#include "core/common/program.h"
#include "core/store/store.h"
#include "tests/support/runs.h"
#include "tests/support/workspace.h"
#include "ui/charts/chart.h"
#include "ui/live/live_page.h"
#include "ui/live/time_charts.h"
#include "ui/main_window.h"
#include "ui/theme.h"
#include "ui/widgets/run_list.h"
#include <QApplication>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QTest>

#include <malloc.h>

namespace kneepoint::test {
namespace {

RunRecord noisyRun(int length) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    run.outline.workloads = {{.name = "load"}, {.name = "search"}, {.name = "checkout"}};
    // Without one it would be an import, whose totals are never stored.
    run.experimentText = "name = 'noisy'";
    run.outline.probes = {"web", "db", "cache", "proxy"};
    StageResult& stage = addStage(run, 100, {});
    stage.header.timing.duration = length * 1s;
    stage.measured = length * 1s;
    return run;
}

/// Three workloads of five lines each, four probes and the generator: twenty series, all of them noisy.
template <typename Sink>
void makeSeconds(const RunRecord& run, int first, int last, Sink& seconds) {
    QRandomGenerator random(static_cast<quint32>(first));
    for (int second = first; second <= last; ++second) {
        for (int scale = 1; const WorkloadOutline& workload : std::as_const(run.outline.workloads)) {
            Frame frame;
            std::tie(frame.sequence, frame.end, frame.span) = std::tuple(second, second * 1s, 1s);
            frame.health.cpu = random.bounded(10, 20) * 1ms;
            frame.measured.add(counter::requests, 100 * qint64{scale});
            frame.measured.add(counter::succeeded, 100 * scale - random.bounded(4));
            for (int reply = 0; reply < 20; ++reply) {
                frame.measured.histograms[histogram::latency].record(
                    scale * fromSeconds(0.005 - 0.002 * std::log(1 - random.generateDouble())));
            }
            seconds.add(WorkerFrame{0, workload.name, 0, frame});
            ++scale;
        }
        for (double cores = 0; const QString& probe : std::as_const(run.outline.probes)) {
            seconds.add(Reading{
                0, probe, second * 1s, 1s, Phase::Measure, {{gauge::cpuCores, (cores += 0.4) + random.bounded(0.2)}}});
        }
    }
}

qint64 storeRun(Store& store, int length) {
    RunRecord run = noisyRun(length);
    RunSeconds seconds;
    makeSeconds(run, 1, length, seconds);
    store.addRun(run, seconds);
    return run.id;
}

/// The heap that the Live page's timeline takes while it follows a run, in its second hour and in its last.
bool measureWatchedDay() {
    constexpr int minutes = 24 * 60;
    const RunRecord run = noisyRun(60 * minutes);
    const auto heapMib = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / (1 << 20); };
    const double before = heapMib();
    Timeline timeline;
    timeline.add(run.stages.first().header);
    QMap<int, double> mostByHour;
    for (int minute = 0; minute < minutes; ++minute) {
        makeSeconds(run, 60 * minute + 1, 60 * minute + 60, timeline);
        timeline.thinOldSeconds();
        mostByHour[minute / 60] = std::max(mostByHour[minute / 60], heapMib() - before);
    }
    std::printf("A watched day takes up to %.1f MiB in its second hour and %.1f in its last\n", mostByHour[1],
                mostByHour.last());
    return mostByHour.last() <= 1.25 * mostByHour[1];
}

double millisOf(const std::function<void()>& work) {
    const Instant start = Clock::now();
    work();
    return toMillis(Clock::now() - start);
}

void spinUntil(const std::function<bool()>& holds) {
    while (!holds()) {
        QTest::qWait(1);
    }
}

qsizetype linesOn(const QWidget& page) {
    qsizetype lines = 0;
    for (const auto* chart : page.findChildren<ui::Chart*>()) {
        lines += chart->isVisible() ? chart->content().lines.size() : 0;
    }
    return lines;
}

bool measureLongRun() {
    const Workspace work;
    Store store(work.store());
    const std::array runs{storeRun(store, 60), storeRun(store, 86'400)};
    // The runner stores each stage's totals, which the first reading has to derive here.
    store.run(runs[1]);
    // The runner does this when a long run ends.
    std::printf("Caching the day's timeline: %.0f ms\n", millisOf([&] { store.timeline(runs[1]); }));
    std::array pages{ui::LivePage(work.store()), ui::LivePage(work.store())};
    std::array<double, 2> opening{};
    std::array<QList<double>, 2> frames;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        pages[index].resize(1160, 720);
        pages[index].show();
        opening[index] = millisOf([&] {
            pages[index].open(runs[index]);
            spinUntil([&] { return linesOn(pages[index]) >= 20; });
            pages[index].repaint();
        });
    }
    for (std::size_t round = 0; round < 60; ++round) {
        auto* charts = pages[round % 2].findChild<ui::TimeCharts*>();
        frames[round % 2] << millisOf([&] {
            charts->redraw();
            charts->repaint();
        });
        QTest::qWait(20);
    }
    const double ratio = *median(frames[1]) / *median(frames[0]);
    std::printf(
        "%lld series. A minute opens in %.0f ms and a day in %.0f. A frame takes %.1f ms and %.1f: ratio %.2f\n",
        linesOn(pages[1]), opening[0], opening[1], *median(frames[0]), *median(frames[1]), ratio);
    return opening[1] < 1000 && ratio <= 2;
}

bool measureFullStore() {
    constexpr int runs = 1000;
    const Workspace work;
    Store store(work.store());
    for (int index = 0; index < runs; ++index) {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.label = QStringLiteral("nightly %1").arg(index);
        addStage(run, 10, {{metric::p95, 1}});
        store.addRun(run);
    }
    ui::MainWindow window(work.store());
    window.resize(1280, 720);
    window.showNormal();
    auto* list = window.findChild<ui::RunList*>("compareRuns");
    spinUntil([&] { return list->count() > runs; });
    list->clear();
    const double listing = millisOf([&] {
        QTest::mouseClick(window.findChild<QWidget*>("comparePage"), Qt::LeftButton);
        spinUntil([&] { return list->count() > runs; });
        window.repaint();
    });
    const double filtering = millisOf([&] {
        window.findChild<QLineEdit*>("runSearch")->setText("nightly 77");
        QCoreApplication::processEvents();
        list->repaint();
    });
    std::printf("%d runs list in %.0f ms and filter in %.0f\n", runs, listing, filtering);
    return listing < 200 && filtering < 100;
}

} // namespace

} // namespace kneepoint::test

int main(int argc, char** argv) {
    const kneepoint::test::PrivateDesktop desktop;
    const QApplication application(argc, argv);
    kneepoint::initialiseProgram();
    kneepoint::ui::applyTheme();
    const bool quick = kneepoint::test::measureFullStore();
    const bool flat = kneepoint::test::measureWatchedDay();
    return kneepoint::test::measureLongRun() && quick && flat ? 0 : 1;
}
