#pragma once

#include "core/metrics/figures.h"

class QJsonValue;

namespace kneepoint {

struct Tally;

/// A workload may also count each of its steps, or each journey of its mix, on its own.
enum class PartKind { Step, Journey };

struct Part {
    /// Its place in the script.
    int order = 0;
    QString name{};
    Figures figures{};
    /// One example of why it failed.
    QString failure{};
};

/// In a frame this names the histogram of the part's successes, the counter of its failures and their detail.
QString partKey(PartKind kind, int order, const QString& name);
bool isPartKey(const QString& key);

/// In the script's order.
QList<Part> partsIn(PartKind kind, const Tally& measured, const Tally& warmup, const QMap<QString, QString>& details);

QJsonObject partsToJson(const QList<Part>& parts);
QList<Part> partsFromJson(const QJsonValue& json);

} // namespace kneepoint
