#include "core/import/number_reader.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QRegularExpression>

#include <cmath>

namespace kneepoint {
namespace {

constexpr double largest = 1e15;

/// The number, without the spaces or apostrophes that may group its digits, and what follows it.
std::pair<QString, QString> splitCell(const QString& cell) {
    static const QRegularExpression parts(
        R"(^[+<~]?\s*((?:\d{1,3}(?:[\s'’]\d{3})+(?!\d))?[\d.,]*(?:[eE][-+]?\d+)?)\s*(.*)$)",
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression grouping(R"([\s'’])", QRegularExpression::UseUnicodePropertiesOption);
    const auto match = parts.match(cell);
    return {match.captured(1).remove(grouping), match.captured(2)};
}

std::optional<double> readWith(QChar decimalMark, QString number) {
    static const QRegularExpression english(R"(^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?(?:[eE][-+]?\d+)?$)");
    if (decimalMark == ',') {
        number = number.replace('.', ';').replace(',', '.').replace(';', ',');
    }
    bool valid = english.match(number).hasMatch();
    const double value = valid ? number.remove(',').toDouble(&valid) : 0;
    return valid ? std::optional(value) : std::nullopt;
}

/// How many of `unit` make one of `written`.
std::optional<double> factorOf(const QString& written, const QString& unit) {
    static const QString rate = R"((?:(?:r|req|reqs|requests)?\s*/\s*(?:s|sec|second)|[rqt]ps))";
    static const QList<std::tuple<QString, QRegularExpression, double>> factors = [] {
        const auto named = [](const QString& pattern) {
            return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                                      QRegularExpression::CaseInsensitiveOption);
        };
        return QList<std::tuple<QString, QRegularExpression, double>>{
            {"ms", named("ns"), 1e-6},
            {"ms", named(QStringLiteral("[uµμ]s|microseconds")), 1e-3},
            {"ms", named("msecs?|millis|milliseconds"), 1},
            {"ms", named("s|secs?|seconds?"), 1e3},
            {"ms", named("min"), 6e4},
            {"per s", named(rate), 1},
            {"per s", named(R"(k\s*)" + rate + '?'), 1e3},
            {"per s", named(R"(rpm|(?:req|requests)?\s*/\s*min)"), 1.0 / 60},
            {"MiB", named("ki?b?"), 1.0 / 1024},
            {"MiB", named("mi?b?"), 1},
            {"MiB", named("gi?b?"), 1024},
            {"cores", named("core|vcpus?"), 1},
            {"cores", named("m"), 1e-3},
            {"Mbit/s", named("mbps"), 1},
            {"level", named("users?|vus?|threads?|connections?|conns?|clients?|" + rate), 1},
            {"level", named("k"), 1e3}};
    }();
    if (written.isEmpty() || written.compare(unit, Qt::CaseInsensitive) == 0) {
        return 1;
    }
    for (const auto& [kind, pattern, factor] : factors) {
        if (kind == unit && written.contains(pattern)) {
            return factor;
        }
    }
    return std::nullopt;
}

} // namespace

NumberReader::NumberReader(const QStringList& cells, bool commaSeparated) : m_commaSeparated(commaSeparated) {
    for (const QString& cell : cells) {
        const QString number = splitCell(cell).first;
        const bool asPoint = readWith('.', number).has_value();
        const bool asComma = readWith(',', number).has_value();
        m_pointIsDecimal = m_pointIsDecimal || (asPoint && !asComma);
        m_commaIsDecimal = m_commaIsDecimal || (asComma && !asPoint);
    }
}

std::optional<double> NumberReader::read(const QString& cell, const QString& unit, const QString& assumedUnit) const {
    static const QStringList blanks{"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"};
    if (blanks.contains(cell, Qt::CaseInsensitive)) {
        return std::nullopt;
    }
    const auto [number, suffix] = splitCell(cell);
    const auto asPoint = readWith('.', number);
    const auto asComma = readWith(',', number);
    const auto factor = factorOf(suffix.isEmpty() ? assumedUnit : suffix, unit);
    if ((!asPoint && !asComma) || std::max(asPoint, asComma) > largest || !factor) {
        throw InputError(unit.isEmpty() || unit == u"level"
                             ? Text::tr("`%1` is not a number of zero or more").arg(cell.left(40))
                             : Text::tr("`%1` is not a number of zero or more, in %2").arg(cell.left(40), unit));
    }
    return *factor * choose(asPoint ? *asPoint : *asComma, asComma ? *asComma : *asPoint, cell);
}

double NumberReader::choose(double asPoint, double asComma, const QString& cell) const {
    if (asPoint == asComma) {
        return asPoint;
    }
    if (m_pointIsDecimal != m_commaIsDecimal) {
        return m_pointIsDecimal ? asPoint : asComma;
    }
    if (m_commaSeparated && !m_commaIsDecimal && !cell.contains(',')) {
        return asPoint;
    }
    throw InputError(
        Text::tr(
            "`%1` could be %2 or %3; write numbers without a thousands separator, and all with the same decimal mark")
            .arg(cell, QString::number(asPoint), QString::number(asComma)));
}

} // namespace kneepoint
