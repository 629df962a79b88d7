#pragma once

#include <QStringList>
#include <functional>

class QWidget;

namespace kneepoint::ui {

using NameSource = std::function<QStringList()>;

/// After `{{` is typed into a line or a text area, it offers the names in a list, and writes the chosen one with its
/// `}}`.
void completeNames(QWidget* input, const NameSource& names);

} // namespace kneepoint::ui
