#pragma once

#include <QString>
#include <functional>

class QMenu;
class QWidget;

namespace kneepoint::ui {

/// Before `initialiseProgram`: makes the user's language, or else the system's, that of this process and its workers.
void adoptLanguage();

/// Theme, language and layout, for the window that `window` is.
QMenu* makePreferencesMenu(QWidget* window, const std::function<void(const QString&)>& say);

} // namespace kneepoint::ui
