#include "tests/window/driver.h"

#include "tests/support/workspace.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QWindow>

namespace kneepoint::test {
namespace {

/// A dialog runs its own event loop, so it has to be handled from a timer.
void withDialog(const std::function<void()>& action, const std::function<void(QWidget*)>& handle) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            watch.stop();
            handle(dialog);
        }
    });
    watch.start(20ms);
    action();
    waitUntil([&] { return !watch.isActive(); });
}

} // namespace

Driver::Driver(const QString& storePath) : window(storePath) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 800);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) {
        throw Error("The window did not appear.");
    }
}

void Driver::turnTo(const QString& name) const {
    static const QRegularExpression item(R"(^(\w+(?:\[\d+\])?(?:\.step\[\d+\])?)\.\w)");
    auto* row = window.findChild<QWidget*>((name == u"name" ? "stages" : item.match(name).captured(1)) + ":open");
    if (window.findChild<QWidget*>(name) == nullptr && row != nullptr && row->isVisible()) {
        QTest::mouseClick(row, Qt::LeftButton);
    }
    for (auto* part = window.findChild<QWidget*>(name); part != nullptr && part->parentWidget() != nullptr;
         part = part->parentWidget()) {
        auto* tabs = qobject_cast<QTabWidget*>(part->parentWidget()->parentWidget());
        if (tabs != nullptr && tabs->indexOf(part) >= 0 && tabs->isVisible() && part->isHidden()) {
            QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {},
                              tabs->tabBar()->tabRect(tabs->indexOf(part)).center());
        }
    }
}

void Driver::press(const QString& keys, std::optional<Qt::Key> last) const {
    const auto target = [this] {
        return QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget() : window.focusWidget();
    };

    // Off screen, no window manager gives the focus back after a list has closed.
    if (!window.isActiveWindow()) {
        window.windowHandle()->requestActivate();
        waitUntil([this] { return window.isActiveWindow(); });
    }
    for (const QChar key : keys) {
        QTest::keyClicks(target(), key);
    }
    if (last) {
        QTest::keyClick(target(), *last);
    }
}

QWidget* Driver::usable(const QString& name) const {
    const auto isUsable = [&] {
        turnTo(name);
        const auto* part = window.findChild<QWidget*>(name);
        return part != nullptr && part->isVisible() && part->isEnabled() && !part->size().isEmpty();
    };
    try {
        waitUntil(isUsable);
    } catch (const Error&) {
        throw Error("Nobody could use " + name);
    }
    return find<QWidget>(name);
}

QString Driver::text(const QString& name) const {
    if (window.findChild<QWidget*>(name) == nullptr) {
        turnTo(name);
    }
    const auto* part = find<QWidget>(name);
    return part
        ->property(part->inherits("QComboBox")             ? "currentText"
                   : part->inherits("QAbstractScrollArea") ? "plainText"
                                                           : "text")
        .toString();
}

void Driver::click(const QString& name) const {
    QTest::mouseClick(usable(name), Qt::LeftButton);
}

void Driver::type(const QString& name, const QString& text) const {
    QWidget* line = usable(name);
    QTest::keySequence(line, QKeySequence::SelectAll);
    QTest::keyClick(line, Qt::Key_Backspace);
    QTest::keyClicks(line, text);
}

void Driver::choose(const QString& name, const QString& choice) const {
    auto* box = qobject_cast<QComboBox*>(usable(name));
    const auto row = [&] { return std::max(box->findText(choice), box->findData(choice)); };
    waitUntil([&] { return row() >= 0; });
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(row(), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void Driver::clickAndPickFile(const QString& name, const QString& path) const {
    pickFile([&] { click(name); }, path);
}

void Driver::forgetSettings() {
    QSettings().clear();
    QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/kneepoint/drafts").removeRecursively();
}

void Driver::fillIn(const std::function<void()>& action, const QMap<QString, QString>& texts) {
    withDialog(action, [&](QWidget* dialog) {
        for (const auto& [name, text] : texts.asKeyValueRange()) {
            // In a list, typing chooses the entry that starts so.
            if (dialog->findChild<QComboBox*>(name) == nullptr) {
                QTest::keySequence(dialog->findChild<QWidget*>(name), QKeySequence::SelectAll);
            }
            QTest::keyClicks(dialog->findChild<QWidget*>(name), text);
        }
        QTest::mouseClick(dialog->findChild<QWidget*>("proceed"), Qt::LeftButton);
    });
}

void Driver::pickFile(const std::function<void()>& action, const QString& path) {
    withDialog(action, [&](QWidget* dialog) {
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        qobject_cast<QDialog*>(dialog)->accept();
    });
}

QString Driver::answer(const std::function<void()>& action, const QString& buttonText) {
    QString question;
    withDialog(action, [&](QWidget* dialog) {
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        question = box->text();
        for (QAbstractButton* button : box->buttons()) {
            if (button->text().remove('&') == buttonText) {
                button->click();
            }
        }
    });
    return question;
}

} // namespace kneepoint::test
