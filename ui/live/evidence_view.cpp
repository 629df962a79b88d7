#include "ui/live/evidence_view.h"

#include "ui/widgets/parts.h"
#include "ui/widgets/table_view.h"

#include <QListWidget>

namespace kneepoint::ui {

EvidenceView::EvidenceView() : m_list(new QListWidget), m_table(new TableView("evidence", tr("Evidence"))) {
    m_list->setObjectName("evidenceList");
    m_list->setAccessibleName(tr("Tables of evidence"));
    m_list->setFixedWidth(14 * fontMetrics().height());
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* save = button(tr("Export as a folder…"), "exportEvidence", Role::Link);
    auto* side = new QVBoxLayout;
    side->addWidget(m_list, 1);
    side->addWidget(save, 0, Qt::AlignLeft);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(side);
    layout->addWidget(m_table, 1);
    connect(save, &QPushButton::clicked, this, &EvidenceView::exportRequested);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        m_chosenKey = m_sections.value(row).key;
        m_table->setTable(m_sections.value(row).table);
    });
}

void EvidenceView::setSections(const QList<EvidenceSection>& sections) {
    const QSignalBlocker byUs(m_list);
    m_sections = sections;
    m_list->clear();
    for (const EvidenceSection& section : sections) {
        m_list->addItem(section.title);
    }
    const auto chosen = std::ranges::find(sections, m_chosenKey, &EvidenceSection::key);
    m_list->setCurrentRow(chosen == sections.end() ? 0 : static_cast<int>(chosen - sections.begin()));
    m_table->setTable(sections.value(m_list->currentRow()).table);
}

} // namespace kneepoint::ui
