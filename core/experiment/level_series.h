#pragma once

#include <QList>

namespace kneepoint {

class Document;

enum class Spacing { Linear, Geometric };

/// From `from` to `to`, with the levels between them rounded to two digits. There are fewer than `count` if some
/// would be the same.
QList<int> spacedLevels(int from, int to, int count, Spacing spacing);

/// The nearest level of two significant digits.
int roundLevel(double level);

/// Whether the levels stand in the file as numbers, so that changing them replaces no variable.
bool hasWrittenLevels(const Document& document);

/// They take the place of any search or profile.
void useLevels(Document& document, const QList<int>& levels);

/// Adds an entry like the last. The first one turns the levels or the search into a profile.
void addProfileEntry(Document& document);

} // namespace kneepoint
