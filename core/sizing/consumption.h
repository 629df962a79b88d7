#pragma once

#include <QList>
#include <QPointF>

namespace kneepoint {

/// Straight between the points, which rise in x from the origin, and level beyond the last.
double interpolate(const QList<QPointF>& points, double x);

/// Of stages given as an amount and their units, from the origin, those in which both rise. More work cannot need less,
/// so a stage that used more than a higher one spent it on something else.
QList<QPointF> provenBy(QList<QPointF> stages);

/// How much of one resource, such as cores or MiB, a load takes: a line, held to what the stages showed.
struct Consumption {
    double base = 0;
    /// Above zero.
    double perUnit = 0;
    /// See `provenBy`. Empty if the line is taken on trust.
    QList<QPointF> proven{};

    /// The most work that a stage did with no more than that amount.
    [[nodiscard]] double provenOn(double amount) const;
    /// By the line, but no less than is proven, and no more than lies between the stages on either side.
    [[nodiscard]] double unitsOn(double amount) const;
    /// By the line or by the stages, whichever asks for more.
    [[nodiscard]] double neededFor(double units) const;
};

} // namespace kneepoint
