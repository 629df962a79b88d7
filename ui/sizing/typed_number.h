#pragma once

#include <QString>

#include <optional>

namespace kneepoint::ui {

/// Empty for an empty field. Throws InputError, naming `field`, for text that is no number or could be either of two.
std::optional<double> typedNumber(const QString& text, const QString& field, const QString& unit = {});

/// The text that `typedNumber` reads back as that value.
QString asTyped(std::optional<double> value);

} // namespace kneepoint::ui
