#include "ui/compare/curve_views.h"

#include "core/charts/load_charts.h"
#include "core/charts/percentile_chart.h"
#include "core/store/store.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_grid.h"
#include "ui/widgets/parts.h"
#include <QComboBox>
#include <set>

namespace kneepoint::ui {
namespace {

using Choices = QList<std::pair<QString, QVariant>>;

/// Keeps what the user chose if it is still there, and takes `usual` otherwise.
void offer(QComboBox* box, const Choices& choices, const QVariant& usual) {
    const QVariant chosen = box->property("chosen");
    box->clear();
    for (const auto& [text, value] : choices) {
        box->addItem(text, value);
    }
    box->setCurrentIndex(std::max(0, box->findData(chosen.isValid() && box->findData(chosen) >= 0 ? chosen : usual)));
}

Choices choicesOf(const QList<Metric>& metrics) {
    Choices choices;
    for (const Metric metric : metrics) {
        choices.append({definitionOf(metric).heading(), metric.name()});
    }
    return choices;
}

std::optional<Metric> metricIn(const QComboBox* box) {
    const MetricDef* definition = findMetric(box->currentData().toString());
    return definition != nullptr ? std::optional(definition->metric) : std::nullopt;
}

/// The stages of one run at one level, whose latencies add up.
struct Sample {
    qint64 run;
    QString title;
    Ink colour;
    QList<int> stages;
    bool trusted;
};

QList<Distribution> distributionsOf(const QList<Sample>& samples, Store& store) {
    QList<Distribution> distributions;
    for (const Sample& sample : samples) {
        QMap<QString, Histogram> byWorkload;
        for (const int stage : sample.stages) {
            const QMap<QString, Histogram> own = store.latencies(sample.run, stage);
            for (const auto& [name, latencies] : own.asKeyValueRange()) {
                byWorkload[name].merge(latencies);
            }
        }
        for (int index = 0; const auto& [name, latencies] : byWorkload.asKeyValueRange()) {
            const QString title = QString(sample.title + (byWorkload.size() > 1 ? QString(' ' + name) : QString()));
            distributions.append({sample.trusted ? title : CurveViews::tr("%1, not trusted").arg(title), sample.colour,
                                  latencies, static_cast<Qt::PenStyle>(Qt::SolidLine + index++ % 5)});
        }
    }
    return distributions;
}

} // namespace

CurveViews::CurveViews(QString storePath)
    : m_storePath(std::move(storePath)), m_turn(choiceBox("turn", tr("Workload"))),
      m_across(choiceBox("across", tr("Horizontal axis"))), m_up(choiceBox("up", tr("Vertical axis"))),
      m_level(choiceBox("percentileLevel", tr("Level"))), m_stepFigure(choiceBox("stepFigure", tr("Figure"))),
      m_overview(new ChartGrid("overview", {"compareThroughput", "compareLatency", "compareStep", "compareFailures",
                                            "compareJoins", "compareCpu", "compareMemory", "compareBandwidth"})),
      m_steps(new ChartGrid("stepCurves")), m_free(new Chart("compareFree")),
      m_percentiles(new Chart("comparePercentiles")),
      m_loading([this](const QString& message) { emit failed(message); }) {
    setObjectName("curveViews");
    Chart::link({m_percentiles});
    addView(tr("Overview"), {}, row({m_overview}));
    addView(tr("Steps"), {m_stepFigure, nullptr}, row({m_steps}));
    addView(tr("Any two figures"), {m_up, new Label(tr("against")), m_across, nullptr}, row({m_free}));
    addView(tr("Percentiles"), {new Label(tr("Level")), m_level, nullptr}, row({m_percentiles}));
    setCornerWidget(m_turn);
    for (QComboBox* box : {m_turn, m_across, m_up, m_level, m_stepFigure}) {
        box->setMinimumContentsLength(box == m_level ? 8 : 22);
        connect(box, &QComboBox::activated, this, [this, box] {
            box->setProperty("chosen", box->currentData());
            draw();
        });
    }
    const auto adopt = [this](const Chart* chart) {
        connect(chart, &Chart::markerChosen, this,
                [this](const ChartMarker& marker) { emit stageChosen(marker.run, marker.stage); });
    };
    std::ranges::for_each(m_overview->charts() + QList{m_free}, adopt);
    connect(m_steps, &ChartGrid::added, this, adopt);
    connect(this, &QTabWidget::currentChanged, this, &CurveViews::drawPercentiles);
}

void CurveViews::addView(const QString& title, const QList<QWidget*>& controls, QLayout* charts) {
    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addLayout(row(controls));
    layout->addLayout(charts, 1);
    addTab(view, title);
}

void CurveViews::setComparison(const Comparison& comparison, const QList<int>& colours) {
    m_comparison = comparison;
    m_colours = colours;
    Choices turns;
    for (const QString& turn : turnsOf(comparison)) {
        turns.append({turn, turn});
    }
    offer(m_turn, turns, comparison.scorecards.value(0).turn);
    m_turn->setVisible(m_turn->count() > 1);
    draw();
}

void CurveViews::draw() {
    const LoadCharts charts(m_comparison, m_turn->currentText(), m_colours);
    QList<ChartContent> contents = charts.overview();
    std::ranges::replace_if(
        contents, [](const ChartContent& content) { return content.markers.isEmpty(); }, ChartContent());
    m_overview->setContents(contents);
    offer(m_stepFigure,
          Choices{{tr("Latency, as its threshold judges it"), QString()}} + choicesOf(metricsWith(MetricRole::OfSteps)),
          QString());
    const QList<ChartContent> steps = charts.steps(metricIn(m_stepFigure));
    m_steps->setContents(steps);
    setTabVisible(indexOf(m_steps->parentWidget()), !steps.isEmpty());

    const QList<Metric> measured = charts.measured();
    const bool media = measured.contains(metric::lossPercent);
    offer(m_up, choicesOf(measured), (media ? metric::cpuMean : metric::p95).name());
    offer(m_across, Choices{{tr("Level"), QString()}} + choicesOf(measured),
          (media ? metric::units : metric::throughput).name());
    const auto up = metricIn(m_up);
    m_free->setContent(up ? charts.plot(*up, metricIn(m_across)) : ChartContent());
    drawPercentiles();
}

void CurveViews::drawPercentiles() {
    if (!currentWidget()->isAncestorOf(m_percentiles)) {
        return;
    }
    QMap<int, QList<Sample>> byLevel;
    std::optional<int> lastGood;
    for (qsizetype index = 0; index < m_comparison.runs.size(); ++index) {
        for (const CurveFindings& findings : std::as_const(m_comparison.findings[index].curves)) {
            if (!findings.curve.turn.isEmpty() && findings.curve.turn != m_turn->currentText()) {
                continue;
            }
            lastGood = lastGood ? lastGood : findings.knee.lastGood;
            for (const CurvePoint& point : findings.curve.points) {
                Sample& sample = byLevel[point.level].emplace_back(Sample{m_comparison.runs[index].id,
                                                                          m_comparison.runs[index].shortTitle(),
                                                                          seriesColour(m_colours.value(index)),
                                                                          {},
                                                                          !point.trusted.isEmpty()});
                for (const AssessedStage& stage : sample.trusted ? point.trusted : point.untrusted) {
                    sample.stages << stage.result.header.index;
                }
            }
        }
    }
    Choices levels;
    for (const int level : byLevel.keys()) {
        levels.append({QString::number(level), level});
    }
    offer(m_level, levels, lastGood.value_or(0));
    m_loading.run(
        [path = m_storePath, samples = byLevel.value(m_level->currentData().toInt())] {
            Store store(path);
            return percentileChart(distributionsOf(samples, store));
        },
        [this](const ChartContent& chart) { m_percentiles->setContent(chart); });
}

} // namespace kneepoint::ui
