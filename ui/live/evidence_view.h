#pragma once

#include "core/tables/evidence_tables.h"

#include <QWidget>

class QListWidget;

namespace kneepoint::ui {

class TableView;

/// A list of a run's tables of evidence, beside the chosen one.
class EvidenceView : public QWidget {
    Q_OBJECT
public:
    EvidenceView();

    /// Stays with the table that the user chose, if it is still there.
    void setSections(const QList<EvidenceSection>& sections);

signals:
    void exportRequested();

private:
    QList<EvidenceSection> m_sections;
    QString m_chosenKey;
    QListWidget* m_list;
    TableView* m_table;
};

} // namespace kneepoint::ui
