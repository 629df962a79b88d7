#pragma once

#include <QCoreApplication>
#include <QString>

namespace kneepoint {

/// The translation context of code that is not a QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(kneepoint::Text)
};

} // namespace kneepoint
