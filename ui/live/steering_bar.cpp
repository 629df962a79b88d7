#include "ui/live/steering_bar.h"

#include "core/experiment/schema.h"
#include "core/run/runner.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/parts.h"
#include <QSpinBox>

namespace kneepoint::ui {

SteeringBar::SteeringBar()
    : m_extend(button(tr("Extend"), "extendStage")), m_add(button(tr("Add a stage…"), "addStage")) {
    QPushButton* skip = button(tr("Skip"), "skipStage");
    skip->setToolTip(tr("Ends this stage, which then does not count, and goes on to the next."));
    setLayout(row({skip, m_extend, m_add}));
    layout()->setContentsMargins({});
    connect(skip, &QPushButton::clicked, this, &SteeringBar::skipAsked);
    connect(m_extend, &QPushButton::clicked, this, [this] { emit extensionAsked(m_extension); });
    connect(m_add, &QPushButton::clicked, this, &SteeringBar::askForStage);
}

void SteeringBar::follow(const Runner* runner) {
    m_highestLevel = 1;
    disconnect(this, nullptr, nullptr, nullptr);
    connect(this, &SteeringBar::skipAsked, runner, &Runner::skipStage);
    connect(this, &SteeringBar::extensionAsked, runner, &Runner::extendStage);
    connect(this, &SteeringBar::stageAsked, runner, &Runner::addStage);
    connect(runner, &Runner::finished, this, [this] {
        if (auto* question = findChild<QDialog*>()) {
            question->reject();
        }
    });
    connect(runner, &Runner::stageBegan, this, [this](const StageHeader& stage) {
        m_highestLevel = std::max(m_highestLevel, stage.level);
        m_extension = std::clamp<Millis>(stage.timing.duration, stage.isSlice() ? 10s : 1s, 10min);
        m_extend->setToolTip(
            (stage.isSlice() ? tr("Pauses the ramp for %1.") : tr("Measures this stage for %1 longer."))
                .arg(formatDuration(m_extension)));
        m_add->setVisible(!stage.part);
    });
}

void SteeringBar::askForStage() {
    FormDialog dialog(tr("Add a stage"), tr("Add"), this);
    QSpinBox* level = dialog.add(tr("Level"), "addedLevel", new QSpinBox);
    level->setRange(1, highestLevel);
    level->setValue(m_highestLevel);
    level->selectAll();
    if (dialog.exec() == QDialog::Accepted) {
        emit stageAsked(level->value());
    }
}

} // namespace kneepoint::ui
