#pragma once

#include <QString>

namespace kneepoint {

/// Holds "en" or "ru". Workers inherit it, so that their messages are in the window's language.
constexpr auto languageVariable = "KNEEPOINT_LANGUAGE";

QString programVersion();

/// What each of our programs does first, once its QCoreApplication exists: names, translations, signals, file limit.
void initialiseProgram();

} // namespace kneepoint
