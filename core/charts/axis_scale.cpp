#include "core/charts/axis_scale.h"

#include <cmath>

namespace kneepoint {

AxisScale AxisScale::covering(const QList<double>& values, double logBeyond) {
    if (values.isEmpty() || std::ranges::max(values) <= 0) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(values);
    if (lowest > 0 && highest / lowest > logBeyond) {
        const double margin = std::max(1.05, std::pow(highest / lowest, 0.06));
        return {lowest / margin, highest * margin, true};
    }
    return {0, highest * 1.08, false};
}

double AxisScale::fractionOf(double value) const {
    return logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
}

double AxisScale::valueAt(double fraction) const {
    return logarithmic ? low * std::pow(high / low, fraction) : low + fraction * (high - low);
}

QList<double> AxisScale::ticks(double most) const {
    most = std::max(most, 2.0);
    QList<double> values;
    if (logarithmic) {
        const double decades = std::log10(high / low);
        const auto stride = static_cast<int>(std::ceil(decades / most));
        for (auto power = static_cast<int>(stride > 1 ? std::ceil(std::log10(low)) : std::floor(std::log10(low)));
             std::pow(10, power) <= high; power += stride) {
            for (const double multiple : decades * 3 <= most ? QList{1.0, 2.0, 5.0} : QList{1.0}) {
                values << multiple * std::pow(10, power);
            }
        }
    } else {
        const double rough = (high - low) / most;
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        constexpr std::array multiples{1.0, 2.0, 5.0, 10.0, 20.0};
        const double step = decade * *std::ranges::lower_bound(multiples, rough / decade);
        for (int index = 0; index <= most + 1; ++index) {
            values << (std::floor(low / step) + index) * step;
        }
    }
    values.removeIf([this](double value) { return value < low || value > high; });
    if (logarithmic && values.size() < 2 && high < 10 * low) {
        return AxisScale{low, high}.ticks(most);
    }
    return values;
}

} // namespace kneepoint
