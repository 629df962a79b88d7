#include "core/experiment/suggest.h"

#include "core/common/text.h"

#include <algorithm>
#include <numeric>

namespace kneepoint {
namespace {

constexpr qsizetype longestCompared = 64;

/// Counts a swap of neighbours as one edit.
qsizetype editDistance(const QString& from, const QString& to) {
    QList<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    QList<qsizetype> above = row;
    for (qsizetype i = 1; i <= from.size(); ++i) {
        const QList<qsizetype> twoAbove = std::exchange(above, row);
        row[0] = i;
        for (qsizetype j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.last();
}

} // namespace

QString closestTo(const QString& typed, const QStringList& choices) {
    const QString word = typed.left(longestCompared).toLower();
    qsizetype fewestEdits = std::max<qsizetype>(1, word.size() / 3) + 1;
    QString closest;
    for (const QString& choice : choices) {
        const QString candidate = choice.left(longestCompared).toLower();
        const qsizetype edits = editDistance(word, candidate);
        if (edits < fewestEdits) {
            fewestEdits = edits;
            closest = choice;
        } else if (closest.isEmpty() && word.size() >= 3 && candidate.startsWith(word)) {
            closest = choice;
        }
    }
    return closest;
}

QString suggest(const QString& typed, const QStringList& choices) {
    if (const QString closest = closestTo(typed, choices); !closest.isEmpty()) {
        return Text::tr("did you mean `%1`?").arg(closest);
    }
    return choices.isEmpty() ? Text::tr("there are none")
                             : Text::tr("choose from %1").arg('`' + choices.mid(0, 30).join("`, `") + '`');
}

} // namespace kneepoint
