#pragma once

#include "core/common/error.h"
#include "ui/main_window.h"

namespace kneepoint::test {

/// Uses the real window by mouse and keyboard. Parts are found by their object names. It turns to the item of
/// the outline and the tab that a part is in, and acting on one that a person could still not see or use throws Error.
class Driver {
public:
    explicit Driver(const QString& storePath);

    template <typename Widget>
    [[nodiscard]] Widget* find(const QString& name) const {
        auto* widget = window.findChild<Widget*>(name);
        return widget != nullptr ? widget : throw Error("The window has no " + name);
    }

    [[nodiscard]] QString text(const QString& name) const;
    void click(const QString& name) const;
    /// Types at the cursor of whatever has the focus, or into the list that is open.
    void press(const QString& keys, std::optional<Qt::Key> last = {}) const;
    void type(const QString& name, const QString& text) const;
    void choose(const QString& name, const QString& choice) const;
    void clickAndPickFile(const QString& name, const QString& path) const;
    static void pickFile(const std::function<void()>& action, const QString& path);
    /// Types into the inputs of the form that `action` leads to, by their names, and accepts it.
    static void fillIn(const std::function<void()>& action, const QMap<QString, QString>& texts);
    /// With the drafts that earlier windows left.
    static void forgetSettings();
    /// Presses a button of the question that `action` leads to, and returns the question.
    static QString answer(const std::function<void()>& action, const QString& buttonText);

    ui::MainWindow window;

private:
    void turnTo(const QString& name) const;
    [[nodiscard]] QWidget* usable(const QString& name) const;
};

} // namespace kneepoint::test
