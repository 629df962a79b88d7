#pragma once

#include <QString>

class QWidget;

namespace kneepoint::ui {

/// Each gives an empty string if the user cancels.
QString chooseFile(QWidget* parent, const QString& title, const QString& filter);
/// A name typed without an extension gets that of `suggested`.
QString chooseNewFile(QWidget* parent, const QString& title, const QString& suggested, const QString& filter);

} // namespace kneepoint::ui
