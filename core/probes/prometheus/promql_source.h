#pragma once

#include "core/experiment/field.h"
#include "core/metrics/reading.h"
#include "core/probes/http_get.h"

namespace kneepoint::prometheus {

/// One expression of a `promql` probe.
struct Expression {
    /// A gauge's name for the CPU and the memory, and otherwise a series' name.
    QString name;
    QString text;
    /// A limit, which a target may well not have.
    bool isOptional = false;
    double factor = 1;

    /// The longest range in it, with any offset. A value tells of that much of the time before it.
    [[nodiscard]] Millis reach() const;
    [[nodiscard]] bool isGauge() const;
};

/// The preset's and the user's own, with `$filter` and `$window` filled in.
QList<Expression> expressionsOf(const Settings& settings);

/// Asks a Prometheus server, or one with the same API. Each call blocks, and throws Error if there is no answer.
class PromqlSource {
public:
    /// Takes the keys of the `promql` probe.
    PromqlSource(const Settings& settings, Millis timeout);

    struct Answer {
        QList<double> values;
        /// Why there are none.
        QString obstacle;
    };

    Answer now(const Expression& expression);
    /// Between two times since the epoch.
    Answer between(const Expression& expression, Millis from, Millis until);

private:
    Answer ask(const Expression& expression, const QString& path);

    QString m_base;
    HttpGet m_get;
};

} // namespace kneepoint::prometheus
