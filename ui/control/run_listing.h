#pragma once

#include "core/experiment/run_record.h"
#include "ui/widgets/latest_task.h"

namespace kneepoint::ui {

/// By run; empty for one that shows none.
using Capacities = QHash<qint64, QString>;

/// Reads the list of stored runs, and then each one's capacity, which takes an analysis and so is remembered.
class RunListing : public QObject {
    Q_OBJECT
public:
    explicit RunListing(QString storePath);

    void refresh();
    /// Analysing many runs would take CPU from one that is being measured.
    void setQuiet(bool quiet) { m_quiet = quiet; }

signals:
    void listed(const QList<kneepoint::RunRecord>& runs);
    void capacitiesKnown(const kneepoint::ui::Capacities& capacities);
    void failed(const QString& message);

private:
    void analyseNext();

    QString m_storePath;
    bool m_quiet = false;
    QList<qint64> m_waiting;
    /// How many stages each run has, and had when it was analysed.
    QHash<qint64, int> m_stages;
    QHash<qint64, int> m_stagesAnalysed;
    Capacities m_capacities;
    LatestTask m_listing;
    LatestTask m_analysing;
};

/// Of `runs`, newest first: the pinned baseline of that run's experiment, or else the run before it, or zero.
qint64 runToCompareWith(const QList<RunRecord>& runs, qint64 run);

} // namespace kneepoint::ui
