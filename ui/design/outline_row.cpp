#include "ui/design/outline_row.h"

#include "ui/theme.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace kneepoint::ui {

OutlineRow::OutlineRow(const QString& name, Look look) : m_look(look) {
    setObjectName(name);
    setCheckable(look == Look::Item || look == Look::Step);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void OutlineRow::setWords(const ItemWords& words, bool hasProblem) {
    m_words = {words.title.simplified(), words.detail.simplified()};
    m_hasProblem = hasProblem;
    setText(QString(m_words.title).replace('&', "&&"));
    setAccessibleDescription(hasProblem ? tr("has a problem") : m_words.detail);
    setToolTip(m_look == Look::Step ? plainToolTip(m_words.title + '\n' + tr("Drag it to change the order."))
                                    : plainToolTip(m_words.title));
    update();
}

void OutlineRow::setDropEdge(std::optional<Qt::Edge> edge) {
    m_dropEdge = edge;
    update();
}

QSize OutlineRow::sizeHint() const {
    return {0, fontMetrics().height() + 10};
}

void OutlineRow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    painter.setPen(showsFocus ? QPen(colourOf(colour::accent)) : QPen(Qt::NoPen));
    painter.setBrush(colourOf(faded(colour::accent, isChecked() ? 0.18F : underMouse() ? 0.07F : 0)));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

    const QRect area = rect().adjusted(m_look == Look::Step || m_look == Look::StepAction ? 22 : 8, 0, -8, 0);
    const QString detail =
        fontMetrics().elidedText(m_hasProblem ? QStringLiteral("●") : m_words.detail, Qt::ElideRight, area.width() / 2);
    painter.setPen(colourOf(m_hasProblem ? colour::bad : colour::muted));
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, detail);
    painter.setPen(colourOf(!isEnabled() ? colour::muted : isCheckable() ? colour::text : colour::accent));
    const int room = area.width() - (detail.isEmpty() ? 0 : fontMetrics().horizontalAdvance(detail) + 8);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter,
                     fontMetrics().elidedText(m_words.title, Qt::ElideRight, room));
    if (m_dropEdge) {
        painter.fillRect(area.left(), m_dropEdge == Qt::TopEdge ? 0 : height() - 2, area.width(), 2,
                         colourOf(colour::accent));
    }
}

void OutlineRow::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos().y();
    m_dragged = false;
    QAbstractButton::mousePressEvent(event);
}

void OutlineRow::mouseMoveEvent(QMouseEvent* event) {
    m_dragged = m_dragged || (m_look == Look::Step && isDown() &&
                              std::abs(event->pos().y() - m_pressedAt) >= QApplication::startDragDistance());
    if (m_dragged) {
        emit draggedTo(y() + event->pos().y());
    } else {
        QAbstractButton::mouseMoveEvent(event);
    }
}

void OutlineRow::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_dragged, false)) {
        setDown(false);
        emit droppedAt(y() + event->pos().y());
    } else {
        QAbstractButton::mouseReleaseEvent(event);
    }
}

} // namespace kneepoint::ui
