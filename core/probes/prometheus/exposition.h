#pragma once

#include "core/common/time.h"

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
    Instant seen{};
    /// Of an increase: the time that it took, or zero for a series that is new.
    Seconds span{0};
};

/// By name and labels, written as Prometheus writes them.
using Scrape = QMap<QString, Sample>;

/// Reads the text exposition format, or OpenMetrics. Throws Error for text that is neither.
Scrape parseExposition(const QString& text, Instant now = {});

/// Each sample's increase as its value, since many exporters do not say which are counters. One that fell has restarted
/// from zero, and so have all if the process's start time changed. One that is new has risen from zero. `known` then
/// gains the new samples and keeps the rest, so a series that skips a scrape does not look new.
Scrape takeIncreases(Scrape& known, const Scrape& after);

} // namespace kneepoint::prometheus
