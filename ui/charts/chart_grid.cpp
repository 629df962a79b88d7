#include "ui/charts/chart_grid.h"

#include <QGridLayout>

namespace kneepoint::ui {

ChartGrid::ChartGrid(const QString& name, QList<Chart*> companions)
    : m_grid(new QGridLayout), m_companions(std::move(companions)) {
    setObjectName(name);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    widget()->setLayout(m_grid);
    widget()->setBackgroundRole(QPalette::Base);
    m_grid->setContentsMargins({});
}

void ChartGrid::setContents(const QList<ChartContent>& contents) {
    constexpr int columns = 3;
    while (m_charts.size() > contents.size()) {
        delete m_charts.takeLast();
    }
    for (auto index = static_cast<int>(m_charts.size()); index < contents.size(); ++index) {
        m_charts << new Chart(objectName() + QString::number(index));
        m_charts.last()->setMinimumHeight(7 * fontMetrics().height());
        m_grid->addWidget(m_charts.last(), index / columns, index % columns);
        Chart::link(m_companions + m_charts);
        emit added(m_charts.last());
    }
    for (qsizetype index = 0; index < contents.size(); ++index) {
        m_charts[index]->setContent(contents[index]);
    }
}

} // namespace kneepoint::ui
