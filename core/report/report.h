#pragma once

#include "core/analysis/comparison.h"
#include "core/charts/chart_content.h"
#include "core/metrics/timeline.h"
#include "core/sizing/sizing.h"
#include "core/tables/table.h"

namespace kneepoint {

/// A part of a report. Its members are shown in this order, and any may be empty.
struct ReportSection {
    QString heading{};
    QStringList paragraphs{};
    QList<ChartContent> charts{};
    Table table{};
    QStringList bullets{};
    /// An experiment file.
    QString code{};
    /// These two are for paper.
    bool endsPage = false;
    bool tableStartsPage = false;
};

/// What Markdown, HTML, PDF and workbooks all draw from.
struct Report {
    QString title;
    QStringList conclusion;
    /// What a reader who reads no further needs beside the conclusion, each under a word or two.
    QList<std::pair<QString, QString>> facts{};
    QList<ReportSection> sections{};
};

struct ReportScope {
    /// Otherwise it is about the sizing alone.
    bool withStages = true;
    bool withExperiment = true;
};

Report reportOn(const RunRecord& run, const std::optional<Sizing>& sizing, ReportScope scope,
                const std::optional<Timeline>& timeline = {});
Report reportOn(const Comparison& comparison);

QString toMarkdown(const Report& report);
/// One file that loads nothing else and runs no script. This and PDF need a QGuiApplication, but no display.
QString toHtml(const Report& report);
QByteArray toPdf(const Report& report);

} // namespace kneepoint
