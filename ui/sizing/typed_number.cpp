#include "ui/sizing/typed_number.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/number_reader.h"
#include <QLocale>

namespace kneepoint::ui {

std::optional<double> typedNumber(const QString& text, const QString& field, const QString& unit) {
    try {
        return NumberReader({text.trimmed()}, !text.contains(',')).read(text.trimmed(), unit);
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(field, error.message()));
    }
}

QString asTyped(std::optional<double> value) {
    QString text = value ? QString::number(*value, 'f', QLocale::FloatingPointShortest) : QString();
    // With three decimals, the point could be taken for a mark between thousands.
    return text.section('.', 1).size() == 3 && *value >= 1 ? text.append('0') : text;
}

} // namespace kneepoint::ui
