#include "tests/support/released_output.h"

#include "core/common/csv_reader.h"
#include "core/common/json.h"

#include <QRegularExpression>

#include <cmath>

namespace kneepoint::test {
namespace {

/// Sentences, and what is concluded from the figures rather than measured. Better methods apply to old runs too.
bool mayChange(const QString& path) {
    static const QRegularExpression wording(R"(/(conclusion|reasons|caveats|notes|usl_refusal|checks/\d+/evidence)$)");
    static const QRegularExpression judgement(
        R"(/(verdict|flags|doubts|knee|capacity_at_least|usl|soak|resources|reading|trusted|sizing/rows)$)");
    static const QRegularExpression gateJudgement(R"(^(/rows/\d+(/checks/\d+)?)?/passed$)");
    return wording.match(path).hasMatch() || judgement.match(path).hasMatch() || gateJudgement.match(path).hasMatch();
}

/// These lists have an entry for each metric or input, and so gain entries when those do.
bool mayGrow(const QString& path) {
    static const QRegularExpression lists(R"(^/(differences|inputs|rows/\d+/checks)$)");
    return lists.match(path).hasMatch();
}

bool isSameValue(const QJsonValue& released, const QJsonValue& today) {
    if (released.isDouble() && today.isDouble()) {
        // A sum may come out differently in its last bits when it is added up in another order.
        return std::abs(released.toDouble() - today.toDouble()) <= 1e-12 * std::abs(released.toDouble());
    }
    const QStringList around = released.toString().split(releasedCredential);
    return around.size() == 2 ? today.toString().startsWith(around[0]) && today.toString().endsWith(around[1])
                              : released == today;
}

QString describeBreak(const QString& path, const QJsonValue& released, const QJsonValue& today) {
    return today.isUndefined()
               ? QString(path + " is gone")
               : QString(path + " was " + jsonText(released).left(200) + " and is " + jsonText(today).left(200));
}

QStringList shapeBreaksAt(const QString& path, const QJsonValue& released, const QJsonValue& today) {
    if (today.isUndefined() || (released.type() != today.type() && !released.isNull() && !today.isNull())) {
        return {describeBreak(path, released, today)};
    }
    QStringList breaks;
    for (const QString& key : today.isObject() ? released.toObject().keys() : QStringList()) {
        breaks += shapeBreaksAt(path + '/' + key, released[key], today[key]);
    }
    if (!released.toArray().isEmpty() && !today.toArray().isEmpty()) {
        breaks += shapeBreaksAt(path + "/0", released[0], today[0]);
    }
    return breaks;
}

QStringList breaksAt(const QString& path, const QJsonValue& released, const QJsonValue& today);

QStringList listBreaksAt(const QString& path, const QJsonArray& released, const QJsonArray& today) {
    if (today.size() < released.size() || (today.size() > released.size() && !mayGrow(path))) {
        return {QStringLiteral("%1 had %2 entries and has %3").arg(path).arg(released.size()).arg(today.size())};
    }
    QStringList breaks;
    for (qsizetype index = 0; index < released.size(); ++index) {
        const QString entry = path + '/' + QString::number(index);
        const auto isKept = [&](const QJsonValue& each) { return breaksAt(entry, released[index], each).isEmpty(); };
        if (!mayGrow(path) || std::none_of(today.begin(), today.end(), isKept)) {
            breaks += breaksAt(entry, released[index], today[index]);
        }
    }
    return breaks;
}

QStringList breaksAt(const QString& path, const QJsonValue& released, const QJsonValue& today) {
    if (mayChange(path)) {
        return shapeBreaksAt(path, released, today);
    }
    if (released.isArray() && today.isArray()) {
        return listBreaksAt(path, released.toArray(), today.toArray());
    }
    if (!released.isObject() || !today.isObject()) {
        return isSameValue(released, today) ? QStringList() : QStringList{describeBreak(path, released, today)};
    }
    QStringList breaks;
    for (const QString& key : released.toObject().keys()) {
        breaks += breaksAt(path + '/' + key, released[key], today[key]);
    }
    return breaks;
}

QJsonArray rowsByHeading(const QList<CsvRecord>& records) {
    return toJsonArray(records.mid(1), [&](const CsvRecord& record) {
        QJsonObject row;
        for (qsizetype column = 0; column < records[0].fields.size(); ++column) {
            row[records[0].fields[column]] = record.fields.value(column);
        }
        return row;
    });
}

} // namespace

QStringList jsonBreaks(const QJsonValue& released, const QJsonValue& today) {
    return breaksAt({}, released, today);
}

QStringList shapeBreaks(const QJsonValue& released, const QJsonValue& today) {
    return shapeBreaksAt({}, released, today);
}

QStringList csvBreaks(const QString& released, const QString& today) {
    const QList<CsvRecord> before = readCsv(released, ',');
    const QList<CsvRecord> now = readCsv(today, ',');
    const QStringList headings = before.value(0).fields;
    return breaksAt(headings.contains("difference") ? "/differences" : "/stages", rowsByHeading(before),
                    rowsByHeading(now));
}

} // namespace kneepoint::test
