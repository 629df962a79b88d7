#pragma once

#include "core/charts/chart_content.h"

#include "ui/charts/chart.h"
#include <QScrollArea>

class QGridLayout;

namespace kneepoint::ui {

/// Any number of small charts that share a crosshair.
class ChartGrid : public QScrollArea {
    Q_OBJECT
public:
    /// The crosshair is also shared with `companions`.
    ChartGrid(const QString& name, QList<Chart*> companions);

    void setContents(const QList<ChartContent>& contents);

signals:
    void added(const kneepoint::ui::Chart* chart);

private:
    QGridLayout* m_grid;
    QList<Chart*> m_companions;
    QList<Chart*> m_charts;
};

} // namespace kneepoint::ui
