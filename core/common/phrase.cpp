#include "core/common/phrase.h"

#include <QLocale>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace kneepoint {

QString formatNumber(std::optional<double> value, NumberStyle style) {
    if (value.value_or(0) == 0) {
        return value ? QStringLiteral("0") : QString();
    }
    const auto decimals = static_cast<int>(std::clamp(2 - std::floor(std::log10(std::abs(*value))), 0.0, 12.0));
    QString text = QString::fromStdString(fmt::format("{:.{}f}", *value, decimals));
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.'))) {
        text.chop(1);
    }
    return style == NumberStyle::Local ? text.replace('.', QLocale().decimalPoint()) : text;
}

QString formatExactly(double value, int digits) {
    return QString::fromStdString(fmt::format("{:.{}g}", value, digits));
}

Phrase::Phrase(const QString& words) {
    if (!words.isEmpty()) {
        m_pieces.append(words);
    }
}

Phrase::Phrase(std::optional<double> number) {
    if (number) {
        m_pieces.append(*number);
    }
}

void Phrase::fill(const QString& pattern, const QList<Phrase>& values) {
    qsizetype copied = 0;
    for (qsizetype mark = 0; mark + 1 < pattern.size(); ++mark) {
        if (const int number = pattern[mark + 1].digitValue();
            pattern[mark] == '%' && number >= 1 && number <= values.size()) {
            *this += pattern.sliced(copied, mark - copied);
            *this += values[number - 1];
            copied = mark + 2;
        }
    }
    *this += pattern.sliced(copied);
}

QString Phrase::text(NumberStyle style) const {
    QString text;
    for (const auto& piece : m_pieces) {
        const auto* number = std::get_if<double>(&piece);
        text += number != nullptr ? formatNumber(*number, style) : std::get<QString>(piece);
    }
    return text;
}

Phrase& Phrase::operator+=(const Phrase& more) {
    m_pieces += more.m_pieces;
    return *this;
}

Phrase join(const Phrases& phrases, const QString& separator) {
    Phrase whole;
    for (const Phrase& phrase : phrases) {
        if (!whole.isEmpty() && !phrase.isEmpty()) {
            whole += separator;
        }
        whole += phrase;
    }
    return whole;
}

Phrases phrasesOf(const QStringList& texts) {
    return {texts.begin(), texts.end()};
}

QStringList textsOf(const Phrases& phrases, NumberStyle style) {
    QStringList texts;
    for (const Phrase& phrase : phrases) {
        texts << phrase.text(style);
    }
    return texts;
}

Phrases withoutRepeats(const Phrases& phrases) {
    Phrases kept;
    QSet<QString> seen;
    for (const Phrase& phrase : phrases) {
        if (const QString text = phrase.text(); !seen.contains(text)) {
            seen << text;
            kept << phrase;
        }
    }
    return kept;
}

Phrase under(const QString& name, const Phrase& phrase) {
    return join({name, phrase}, ": ");
}

} // namespace kneepoint
