#pragma once

#include "core/experiment/run_record.h"

#include <QListWidget>

namespace kneepoint::ui {

/// The stored runs, newest first, each with its date and status.
class RunList : public QListWidget {
    Q_OBJECT
public:
    enum class Mode { Open, Tick };

    RunList(const QString& name, Mode mode);

    void setRuns(const QList<RunRecord>& runs);
    /// In the order in which they were ticked.
    [[nodiscard]] const QList<qint64>& ticked() const { return m_ticked; }
    void setTicked(const QList<qint64>& runs);

signals:
    void opened(qint64 run);
    void ticksChanged();

private:
    void showTicks();

    Mode m_mode;
    QList<qint64> m_ticked;
};

} // namespace kneepoint::ui
