#pragma once

#include <QList>
#include <QPointF>

#include <optional>

namespace kneepoint {

std::optional<double> mean(const QList<double>& values);
std::optional<double> median(QList<double> values);

/// The value that Student's t stays within, to either side, with the given probability.
double studentT(double confidence, double degreesOfFreedom);

/// Half the width of the 95 % confidence interval of the mean. Needs two values.
std::optional<double> marginOfMean(const QList<double>& values);

/// Half the width of the 95 % confidence interval of the difference of two means, by Welch's method. Each list needs
/// two values.
std::optional<double> marginOfDifference(const QList<double>& first, const QList<double>& second);

struct LineFit {
    double intercept = 0;
    double slope = 0;
    double rSquared = 0;
    /// The remaining members are for the confidence band. The variance is zero for two points.
    double residualVariance = 0;
    double meanX = 0;
    double spreadX = 0;
    qsizetype count = 0;
};

/// Ordinary least squares. Needs two different values of x.
std::optional<LineFit> fitLine(const QList<QPointF>& points);

/// Erlang's loss formula: the share of random arrivals that find all places taken. `offered` is how many places they
/// would use, on average, if there were enough.
double blockedShare(double places, double offered);

} // namespace kneepoint
