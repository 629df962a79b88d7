#include "ui/preferences.h"

#include "core/common/program.h"
#include "core/common/text.h"
#include "ui/theme.h"
#include "ui/widgets/parts.h"
#include <QActionGroup>
#include <QLocale>
#include <QMenu>
#include <QSettings>

namespace kneepoint::ui {
namespace {

constexpr auto languageKey = "window/language";

void addChoices(QMenu* menu, const QString& key, const QList<std::pair<QString, QString>>& choices,
                const std::function<void()>& chosen) {
    auto* group = new QActionGroup(menu);
    for (const auto& [value, text] : choices) {
        QAction* action = menu->addAction(text, menu, [key, value = value, chosen] {
            QSettings().setValue(key, value);
            chosen();
        });
        action->setObjectName(key + ':' + value);
        action->setCheckable(true);
        action->setChecked(QSettings().value(key).toString() == value);
        group->addAction(action);
    }
}

} // namespace

void adoptLanguage() {
    const QString system = QLocale::system().uiLanguages().value(0).startsWith("ru") ? "ru" : "en";
    const QString chosen = QSettings("kneepoint", "kneepoint").value(languageKey).toString();
    qputenv(languageVariable, qEnvironmentVariable(languageVariable, chosen.isEmpty() ? system : chosen).toUtf8());
}

QMenu* makePreferencesMenu(QWidget* window, const std::function<void(const QString&)>& say) {
    auto* menu = new QMenu(window);
    const std::pair<QString, QString> system{{}, Text::tr("As the system")};
    addChoices(menu->addMenu(Text::tr("Theme")), themeKey,
               {system, {"light", Text::tr("Light")}, {"dark", Text::tr("Dark")}}, applyTheme);
    // A language is named in its own words, for those who cannot read the present one.
    addChoices(menu->addMenu(Text::tr("Language")), languageKey, {system, {"en", "English"}, {"ru", "Русский"}},
               [say] { say(Text::tr("The language changes at the next start.")); });
    menu->addAction(Text::tr("Restore the layout"), window, [window] { restoreSplits(window); })
        ->setObjectName("restoreLayout");
    return menu;
}

} // namespace kneepoint::ui
