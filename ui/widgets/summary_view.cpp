#include "ui/widgets/summary_view.h"

#include "ui/widgets/parts.h"

namespace kneepoint::ui {

SummaryView::SummaryView(const QString& name, QLayout* between)
    : m_headline(new Label({}, Role::Conclusion, name + "Conclusion")),
      m_detail(new Label({}, Role::Muted, name + "Detail")), m_foot(row({m_detail})) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_headline);
    if (between != nullptr) {
        layout->addLayout(between);
    }
    m_detail->setAlignment(Qt::AlignTop);
    m_foot->setSpacing(10);
    m_foot->setStretch(0, 1);
    m_foot->addStretch();
    layout->addLayout(m_foot);
}

void SummaryView::setSummary(const Summary& summary) {
    m_headline->say(summary.answer.headline, Role::Conclusion);
    m_detail->say(summary.answer.detail);
    qDeleteAll(std::exchange(m_cards, {}));
    for (const KeyFigure& figure : summary.figures) {
        auto* card = new Card;
        card->body()->setContentsMargins(12, 5, 12, 6);
        card->body()->setSpacing(0);
        card->body()->addWidget(new Label(figure.label.local(), Role::Hint));
        card->body()->addWidget(new Label(figure.value.text.local(),
                                          figure.value.tone == Cell::Tone::Bad ? Role::BadFigure : Role::Figure,
                                          "figure:" + figure.label.text()));
        m_foot->insertWidget(static_cast<int>(m_cards.size()), card, 0, Qt::AlignTop);
        m_cards << card;
    }
}

void SummaryView::showError(const QString& message) {
    setSummary({});
    m_headline->say(message, Role::Error);
}

} // namespace kneepoint::ui
