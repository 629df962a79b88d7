#pragma once

#include <QHash>
#include <QMap>
#include <QString>

namespace kneepoint::prometheus {

using Labels = QMap<QString, QString>;

struct Sample {
    QString name;
    Labels labels;
    double value = 0;
    bool counter = false;
};

/// By name and labels, written as Prometheus writes them.
using Scrape = QMap<QString, Sample>;

/// Reads the text exposition format, or OpenMetrics. Throws Error for text that is neither.
Scrape parseExposition(const QString& text);

/// Each counter's increase as its value. One that fell has restarted from zero, and so have all if the process's
/// start time changed. One that is new has risen from zero.
Scrape increasesBetween(const Scrape& before, const Scrape& after);

} // namespace kneepoint::prometheus
