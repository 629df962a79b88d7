#pragma once

#include "core/experiment/document.h"

namespace kneepoint {

/// An experiment that ships with the program.
struct Template {
    QString file;
    QString title;
    QString summary;

    [[nodiscard]] Document document() const;
};

/// The demo comes first.
const QList<Template>& templates();

} // namespace kneepoint
