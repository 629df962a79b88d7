#pragma once

#include "core/report/export.h"
#include "ui/widgets/latest_task.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QPushButton;

namespace kneepoint::ui {

class Chart;
class Label;
class MachineModel;
class SizingForm;
class TableView;

/// Turns one run into a table of what each machine carries.
class SizingPage : public QWidget {
    Q_OBJECT
public:
    explicit SizingPage(QString storePath);

    void setRuns(const QList<RunRecord>& runs);
    void open(qint64 run);

private:
    QWidget* makeMachinesCard();
    void recompute();
    void present(const Sizing& sizing);
    void refuse(const QString& message);
    void exportTable();
    void explain(const QModelIndex& cell);

    QString m_storePath;
    /// The run that was asked for; `m_run` follows once it is read.
    qint64 m_wanted = 0;
    RunRecord m_run;

    QComboBox* m_runChoice;
    Label* m_conclusion;
    Label* m_model;
    Label* m_message;
    SizingForm* m_form;
    MachineModel* m_machines;
    Chart* m_chart;
    TableView* m_table;
    QPlainTextEdit* m_notes;
    Label* m_working;
    QPushButton* m_export;
    LatestTask m_loading;
    LatestTask m_sizing;
};

} // namespace kneepoint::ui
