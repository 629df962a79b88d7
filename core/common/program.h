#pragma once

#include <QString>

namespace kneepoint {

QString programVersion();

/// What each of our programs does first, once its QCoreApplication exists: names, translations, signals, file limit.
void initialiseProgram();

} // namespace kneepoint
