#pragma once

#include "core/common/phrase.h"
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

class QComboBox;
class QLineEdit;
class QListWidget;
class QListWidgetItem;
class QPlainTextEdit;
class QTabWidget;

namespace kneepoint::ui {

/// How a part looks; resources/style.qss holds the rules.
enum class Role {
    Plain,
    Hero,
    Conclusion,
    Heading,
    Muted,
    Hint,
    Problem,
    Note,
    Warning,
    Error,
    Primary,
    Stop,
    Link,
    Chip,
    Card,
    Entry,
    Bare,
    Group,
    Help,
    Success,
    Figure,
    BadFigure
};
void setRole(QWidget* widget, Role role);

/// Never reads its text as HTML, since names and messages come from users and servers.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, Role role = Role::Plain, const QString& name = {});
    /// Sets the text, and takes no room while there is none.
    void say(const Phrase& words);
    void say(const Phrase& words, Role role);
};

/// For files, commands and transcripts.
QFont fixedFont();

/// A tooltip that shows the text as it is.
QString plainToolTip(const QString& text);

QPushButton* button(const QString& text, const QString& name, Role role = Role::Plain);

QLineEdit* lineEdit(const QString& name, const QString& accessibleName);
/// A line of an experiment's form, which takes text of any length and leaves undoing to the page.
QLineEdit* formLine(const QString& name, const QString& accessibleName, const QString& text);
/// Ignores the wheel, so that scrolling past it changes nothing.
QComboBox* choiceBox(const QString& name, const QString& accessibleName);
/// Keeps the current choice if it is still among them.
void setChoices(QComboBox* box, const QStringList& choices);

/// Scrolls when the window is too low for it.
QWidget* scrolling(QWidget* content);

/// Turns to the tabs that it is in, and scrolls to it.
void bringIntoView(QWidget* widget);
/// Takes a widget out of the window now and deletes it later, since one of its parts may be handling an event.
void retire(QWidget* widget);

/// How every search of a list matches.
bool hasEveryWord(const QString& text, const QString& words);

/// Null stands for a stretch.
QHBoxLayout* row(const QList<QWidget*>& widgets);
/// The layout of a page, with the margins that all pages share.
QVBoxLayout* pageLayout(QWidget* page);

/// Labels one above the other, with the controls to their right.
QLayout* pageHeader(const QList<QWidget*>& labels, const QList<QWidget*>& controls);
/// Panes that share the room by weight, with handles between them. What the user makes of it is kept under `name`.
QWidget* split(const QString& name, Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& panes);
/// Puts all of a window's panes back to their weights.
void restoreSplits(QWidget* window);

class Card : public QFrame {
public:
    explicit Card(const QString& heading = {}, QWidget* content = nullptr);
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

private:
    QVBoxLayout* m_body;
};

/// A read-only list of sentences that scrolls.
QPlainTextEdit* notesView(const QString& name, const QString& emptyText);
/// Adds a tab whose title counts the notes, so that they are not overlooked.
void addNotesTab(QTabWidget* tabs, QPlainTextEdit* view);
void showNotes(QPlainTextEdit* view, const Phrases& notes);

/// Calls back for one click on an item, or for Space or Return on the current one.
void onChosen(QListWidget* list, const std::function<void(const QListWidgetItem*)>& chosen);

/// Asks a question whose safe answer is Cancel.
bool confirm(QWidget* parent, const QString& question, const QString& detail, const QString& proceed);

} // namespace kneepoint::ui
