#include "ui/widgets/run_list.h"

#include "core/tables/run_tables.h"
#include "ui/theme.h"
#include "ui/widgets/parts.h"
#include <QEvent>
#include <QPainter>
#include <QScrollBar>

namespace kneepoint::ui {
namespace {

constexpr int searchRole = Qt::UserRole + 1;

qint64 idOf(const QListWidgetItem* item) {
    return item->data(Qt::UserRole).toLongLong();
}

/// A box that is empty, or filled with the colour of the run's curves.
QIcon swatch(std::optional<Ink> ink) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(ink.value_or(colour::muted)), 3));
    painter.setBrush(colourOf(ink.value_or(colour::paper)));
    painter.drawRoundedRect(3, 3, 42, 42, 9, 9);
    painter.setPen(QPen(colourOf(colour::paper), 6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygon({{13, 25}, {21, 33}, {35, 16}}));
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace

RunList::RunList(const QString& name, Mode mode) : m_mode(mode) {
    setObjectName(name);
    setAccessibleName(tr("Runs"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(mode == Mode::Tick ? SingleSelection : NoSelection);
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
    const qint64 current = currentRun();
    clear();
    for (const RunRecord& run : runs) {
        QStringList facts = tagsOf(run);
        if (run.status != RunStatus::Finished) {
            facts.prepend(describeStatus(run.status));
        }
        facts << run.startedAt.toLocalTime().toString("yyyy-MM-dd HH:mm");
        const QString text = run.title().simplified() + '\n' + facts.join(QStringLiteral(" · ")).simplified();
        const QString whole = QStringList{text, run.name, run.annotations.note}.join('\n').trimmed();
        auto* item = new QListWidgetItem(text, this);
        item->setData(Qt::UserRole, run.id);
        item->setData(searchRole, whole);
        item->setToolTip(plainToolTip(whole));
        if (run.id == current) {
            setCurrentItem(item);
        }
    }
    showTicks();
    setSearch(m_search);
    verticalScrollBar()->setValue(scrolled);
}

void RunList::setSearch(const QString& words) {
    m_search = words;
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    for (int row = 0; row < count(); ++row) {
        setRowHidden(row,
                     !std::ranges::all_of(wanted, [text = item(row)->data(searchRole).toString()](const QString& word) {
                         return text.contains(word, Qt::CaseInsensitive);
                     }));
    }
}

qint64 RunList::currentRun() const {
    return currentItem() == nullptr || currentItem()->isHidden() ? 0 : idOf(currentItem());
}

void RunList::setTicked(const QList<qint64>& runs) {
    m_ticked = runs;
    m_colours.removeIf([&](const auto& entry) { return !runs.contains(entry.key()); });
    for (const qint64 run : runs) {
        // Beyond the palette, markers of the same colour differ in shape.
        auto colour = static_cast<int>((run - 1) % seriesColours);
        while (!m_colours.contains(run) && m_colours.values().contains(colour)) {
            colour = m_colours.size() < seriesColours ? (colour + 1) % seriesColours : colour + 1;
        }
        m_colours.insert(run, m_colours.value(run, colour));
    }
    showTicks();
    emit ticksChanged();
}

void RunList::showTicks() {
    const QIcon empty = swatch({});
    for (int row = 0; row < count() && m_mode == Mode::Tick; ++row) {
        const qint64 run = idOf(item(row));
        item(row)->setIcon(m_ticked.contains(run) ? swatch(seriesColour(m_colours[run])) : empty);
        item(row)->setData(Qt::AccessibleDescriptionRole, m_ticked.contains(run) ? tr("chosen") : QString());
        if (currentItem() == nullptr && run == m_ticked.value(m_ticked.size() - 1)) {
            setCurrentRow(row);
        }
    }
}

void RunList::changeEvent(QEvent* event) {
    QListWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showTicks();
    }
}

} // namespace kneepoint::ui
