#pragma once

#include "core/experiment/field.h"

class QWidget;

namespace kneepoint::ui {

/// Lets the user search a field's offers and take one.
std::optional<Offer> chooseOffer(QWidget* parent, const Field& field, const QList<Offer>& offers);

} // namespace kneepoint::ui
