#pragma once

#include "core/import/import.h"

class QWidget;

namespace kneepoint::ui {

/// Shows the start of each column of a table, with a choice of what it holds. Gives the choices that the user changed,
/// or nothing if they cancel.
std::optional<ColumnChoices> askAboutColumns(const UnknownColumns& table, QWidget* parent);

} // namespace kneepoint::ui
