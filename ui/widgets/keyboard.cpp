#include "ui/widgets/keyboard.h"

#include <QKeyEvent>
#include <QLayout>
#include <QScrollArea>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace kneepoint::ui {
namespace {

QList<QWidget*> widgetsIn(const QLayout* layout) {
    QList<QWidget*> widgets;
    for (int index = 0; layout != nullptr && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        widgets += item->widget() != nullptr ? QList{item->widget()} : widgetsIn(item->layout());
    }
    return widgets;
}

QList<QWidget*> partsOf(const QWidget* widget) {
    QList<QWidget*> parts = widgetsIn(widget->layout());
    if (const auto* area = qobject_cast<const QScrollArea*>(widget)) {
        parts << area->widget();
    } else if (const auto* splitter = qobject_cast<const QSplitter*>(widget)) {
        for (int index = 0; index < splitter->count(); ++index) {
            parts << splitter->widget(index);
        }
    } else if (const auto* tabs = qobject_cast<const QTabWidget*>(widget)) {
        parts << tabs->tabBar() << tabs->cornerWidget();
        for (int index = 0; index < tabs->count(); ++index) {
            parts << tabs->widget(index);
        }
    }
    parts.removeAll(nullptr);
    return parts;
}

void chain(QWidget* widget, QWidget*& previous) {
    if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr) {
        if (previous != nullptr) {
            QWidget::setTabOrder(previous, widget);
        }
        previous = widget;
    }
    for (QWidget* part : partsOf(widget)) {
        chain(part, previous);
    }
}

class ShortcutPass : public QObject {
public:
    ShortcutPass(QWidget* input, QList<QKeySequence> keys) : QObject(input), m_keys(std::move(keys)) {}

    bool eventFilter(QObject* /*input*/, QEvent* event) override {
        return event->type() == QEvent::ShortcutOverride &&
               m_keys.contains(static_cast<QKeyEvent*>(event)->keyCombination());
    }

private:
    QList<QKeySequence> m_keys;
};

} // namespace

void orderTabsByLayout(QWidget* root) {
    QWidget* previous = nullptr;
    chain(root, previous);
}

void leaveToShortcuts(QWidget* input, const QList<QKeySequence>& keys) {
    input->installEventFilter(new ShortcutPass(input, keys));
}

void leaveUndoToShortcuts(QWidget* input) {
    leaveToShortcuts(input, {Qt::CTRL | Qt::Key_Z, Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
}

} // namespace kneepoint::ui
