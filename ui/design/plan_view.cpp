#include "ui/design/plan_view.h"

#include "core/common/json.h"
#include "core/experiment/level_series.h"
#include "core/experiment/schema.h"
#include "ui/charts/chart.h"
#include "ui/design/staircase.h"
#include "ui/widgets/form_dialog.h"
#include <QComboBox>
#include <QSpinBox>

namespace kneepoint::ui {

PlanView::PlanView() : m_chart(new Chart("staircase")), m_forecast(new Label({}, Role::Muted, "forecast")) {
    QPushButton* generate = button(tr("Generate levels…"), "generateLevels", Role::Link);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_forecast, 1);
    foot->addWidget(generate, 0, Qt::AlignRight);
    body()->addWidget(m_chart, 1);
    body()->addLayout(foot);
    connect(generate, &QPushButton::clicked, this, &PlanView::generateLevels);
    connect(m_chart, &Chart::bandMoved, this, [this](qsizetype band, double height) {
        if (!m_profile.isEmpty()) {
            return emit entryChanged(static_cast<int>(band / bandsOfStage % m_profile.size()), "level",
                                     static_cast<int>(height));
        }
        QList<int> levels = m_levels;
        levels[band / bandsOfStage / m_repeats % levels.size()] = static_cast<int>(height);
        emit levelsChosen(levels);
    });
    connect(m_chart, &Chart::bandStretched, this, &PlanView::stretch);
}

void PlanView::stretch(qsizetype band, double seconds) {
    const auto index = static_cast<int>(band / bandsOfStage % m_profile.size());
    const bool isRamp = band % bandsOfStage == 0;
    const Millis before = isRamp ? m_profile[index].ramp : m_profile[index].duration;
    const std::chrono::seconds length(roundLevel(toSeconds(before) + seconds));
    emit entryChanged(index, isRamp ? "ramp" : "duration", QStringLiteral("%1s").arg(length.count()));
}

void PlanView::setExperiment(const Experiment& experiment, bool levelsAreWritten) {
    m_levels = experiment.levels;
    m_profile = experiment.profile;
    m_repeats = std::max(1, experiment.repeats);
    m_chart->setContent(staircaseOf(experiment));
    m_chart->setBandsMovable(levelsAreWritten, levelsAreWritten && !m_profile.isEmpty());
    const QString forecast = forecastOf(experiment);
    const QString hint = m_profile.isEmpty()
                             ? tr("Drag a step to change its level.")
                             : tr("Drag a step to change its level, or its right edge to change its length.");
    m_forecast->say(forecast.isEmpty() && levelsAreWritten ? hint : forecast);
}

void PlanView::generateLevels() {
    FormDialog dialog(tr("Generate levels"), tr("Use them"), this);
    const auto number = [&](const QString& label, const QString& name, int highest, qsizetype value) {
        QSpinBox* box = dialog.add(label, name, new QSpinBox);
        box->setRange(1, highest);
        box->setValue(static_cast<int>(value));
        return box;
    };
    const QSpinBox* from = number(tr("Lowest"), "levelsFrom", highestLevel, m_levels.value(0, 10));
    const QSpinBox* to = number(tr("Highest"), "levelsTo", highestLevel, m_levels.value(m_levels.size() - 1, 1000));
    const QSpinBox* count = number(tr("How many"), "levelsCount", 100, std::max<qsizetype>(5, m_levels.size()));
    QComboBox* spacing = dialog.add(tr("Spacing"), "levelsSpacing", new QComboBox);
    spacing->addItems({tr("Linear: equal steps"), tr("Geometric: equal factors")});
    Label* preview = dialog.add(tr("Levels"), "levelsPreview", new Label({}, Role::Muted));
    const auto levels = [=] {
        return spacedLevels(from->value(), to->value(), count->value(), static_cast<Spacing>(spacing->currentIndex()));
    };
    const auto showLevels = [=] { preview->say(plainText(toJsonArray(levels()))); };
    for (const QSpinBox* box : {from, to, count}) {
        connect(box, &QSpinBox::valueChanged, preview, showLevels);
    }
    connect(spacing, &QComboBox::currentIndexChanged, preview, showLevels);
    showLevels();
    if (dialog.exec() == QDialog::Accepted) {
        emit levelsChosen(levels());
    }
}

} // namespace kneepoint::ui
