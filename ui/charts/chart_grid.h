#pragma once

#include "ui/charts/chart_content.h"

#include <QScrollArea>

class QGridLayout;

namespace kneepoint::ui {

class Chart;

/// Any number of small charts that share a crosshair.
class ChartGrid : public QScrollArea {
public:
    /// The crosshair is also shared with `companions`.
    ChartGrid(const QString& name, QList<Chart*> companions);

    void setContents(const QList<ChartContent>& contents);

private:
    QGridLayout* m_grid;
    QList<Chart*> m_companions;
    QList<Chart*> m_charts;
};

} // namespace kneepoint::ui
