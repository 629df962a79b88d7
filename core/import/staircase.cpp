#include "core/import/staircase.h"

#include <algorithm>
#include <cmath>

namespace kneepoint {
namespace {

// docs/import.md gives the reason for each of these.
constexpr Millis shortestStair = 10s;
constexpr double sameUsers = 0.02;
constexpr double leastStep = 1.05;
constexpr double leastShareInStairs = 0.6;

} // namespace

QList<Stair> findStairs(const QList<double>& users, Millis tickLength) {
    QList<Stair> stairs;
    qsizetype covered = 0;
    for (qsizetype begin = 0; begin < users.size();) {
        const double level = users[begin];
        const qsizetype end = std::find_if(users.begin() + begin, users.end(),
                                           [&](double each) { return std::abs(each - level) > sameUsers * level; }) -
                              users.begin();
        if ((end - begin) * tickLength < shortestStair || level < 1) {
            ++begin;
            continue;
        }
        if (!stairs.isEmpty() && level < leastStep * users[stairs.last().begin]) {
            break;
        }
        stairs.append({begin, end});
        covered += end - begin;
        begin = end;
    }
    if (stairs.size() < 2 || static_cast<double>(covered) < leastShareInStairs * static_cast<double>(users.size())) {
        return {};
    }
    // What follows the last step counts as the ramp-down, so it must not hold the highest load.
    return std::ranges::max(users) <= (1 + sameUsers) * users[stairs.last().begin] ? stairs : QList<Stair>();
}

} // namespace kneepoint
