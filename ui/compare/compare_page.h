#pragma once

#include "core/analysis/comparison.h"
#include "ui/widgets/latest_task.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QTabWidget;

namespace kneepoint::ui {

class Chart;
class Label;
class RunList;
class TableView;

/// Stored runs overlaid against load.
class ComparePage : public QWidget {
    Q_OBJECT
public:
    explicit ComparePage(QString storePath);

    void setRuns(const QList<RunRecord>& runs);
    /// Shows the run, against the one before it of the same experiment if there is one.
    void compareWithEarlier(qint64 run);
    void compare(const QList<qint64>& runs);

signals:
    void imported();

private:
    void load();
    void present();
    void drawCharts();
    void importTable();

    QString m_storePath;
    QList<RunRecord> m_runs;
    Comparison m_comparison;
    RunList* m_list;
    Label* m_conclusion;
    Label* m_message;
    QComboBox* m_turn;
    std::array<Chart*, 4> m_charts;
    QTabWidget* m_tabs;
    TableView* m_differences;
    TableView* m_inputs;
    TableView* m_checks;
    QPlainTextEdit* m_notes;
    LatestTask m_loading;
};

} // namespace kneepoint::ui
