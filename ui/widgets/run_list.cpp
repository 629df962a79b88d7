#include "ui/widgets/run_list.h"

#include "ui/theme.h"
#include "ui/widgets/parts.h"

#include <QPainter>
#include <QScrollBar>

namespace kneepoint::ui {
namespace {

qint64 idOf(const QListWidgetItem* item) {
    return item->data(Qt::UserRole).toLongLong();
}

/// A box that is empty, or filled with the colour of the run's curves.
QIcon swatch(std::optional<QColor> colour) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour.value_or(colour::muted), 3));
    painter.setBrush(colour.value_or(Qt::white));
    painter.drawRoundedRect(3, 3, 42, 42, 9, 9);
    painter.setPen(QPen(Qt::white, 6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygon({{13, 25}, {21, 33}, {35, 16}}));
    return picture;
}

} // namespace

RunList::RunList(const QString& name, Mode mode) : m_mode(mode) {
    setObjectName(name);
    setAccessibleName(tr("Runs"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    setUniformItemSizes(true);
    onChosen(this, [this](const QListWidgetItem* item) {
        if (m_mode == Mode::Open) {
            return emit opened(idOf(item));
        }
        QList<qint64> runs = m_ticked;
        if (!runs.removeOne(idOf(item))) {
            runs << idOf(item);
        }
        setTicked(runs);
    });
}

void RunList::setRuns(const QList<RunRecord>& runs) {
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (const RunRecord& run : runs) {
        const QString when = run.startedAt.toLocalTime().toString("yyyy-MM-dd HH:mm");
        auto* item = new QListWidgetItem(run.title() + '\n' + tr("%1, %2").arg(when, describeStatus(run.status)), this);
        item->setData(Qt::UserRole, run.id);
        item->setToolTip(plainToolTip(run.title() + '\n' + run.name));
    }
    showTicks();
    verticalScrollBar()->setValue(scrolled);
}

void RunList::setTicked(const QList<qint64>& runs) {
    m_ticked = runs;
    showTicks();
    emit ticksChanged();
}

void RunList::showTicks() {
    const QIcon empty = swatch({});
    for (int row = 0; row < count() && m_mode == Mode::Tick; ++row) {
        const qsizetype place = m_ticked.indexOf(idOf(item(row)));
        item(row)->setIcon(place < 0 ? empty : swatch(seriesColour(place)));
        item(row)->setData(Qt::AccessibleDescriptionRole, place < 0 ? QString() : tr("chosen"));
    }
}

} // namespace kneepoint::ui
