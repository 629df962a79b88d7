#pragma once

#include "core/sizing/sizing.h"
#include "core/tables/table.h"

namespace kneepoint {

/// A cell of a worksheet. `value` is what the formula gives as the sheet stands, if that is known.
struct SheetCell {
    enum class Look { Plain, Heading, Input, Working };

    Cell value{};
    Look look = Look::Plain;
    QString formula{};
    /// By which formulas refer to it.
    QString name{};
};

using SheetRows = QList<QList<SheetCell>>;

/// The arithmetic of `sizeMachines` as formulas, for rows that start at `firstRow`, counted from 0. The sizing must
/// have a model.
SheetRows sizingSheet(const Sizing& sizing, int firstRow);

} // namespace kneepoint
