#pragma once

#include "core/experiment/experiment.h"
#include "ui/widgets/parts.h"

namespace kneepoint::ui {

class Chart;

/// The load staircase, whose steps can be dragged, and what the plan comes to.
class PlanView : public Card {
    Q_OBJECT
public:
    PlanView();

    /// Steps can be dragged only if the levels are written out, and not taken from a variable.
    void setExperiment(const Experiment& experiment, bool levelsAreWritten);

signals:
    void levelsChosen(const QList<int>& levels);

private:
    void generateLevels();

    QList<int> m_levels;
    int m_repeats = 1;
    Chart* m_chart;
    Label* m_forecast;
};

} // namespace kneepoint::ui
