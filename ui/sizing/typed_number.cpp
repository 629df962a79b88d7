#include "ui/sizing/typed_number.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/number_reader.h"

namespace kneepoint::ui {

std::optional<double> typedNumber(const QString& text, const QString& field, const QString& unit) {
    try {
        return NumberReader({text.trimmed()}, !text.contains(',')).read(text.trimmed(), unit);
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(field, error.message()));
    }
}

} // namespace kneepoint::ui
