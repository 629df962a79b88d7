#include "core/tables/gate_output.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/wording/gate_words.h"
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace kneepoint {
namespace {

/// XML has no way to spell most control characters.
QString printable(QString text) {
    static const QRegularExpression control(R"([\x00-\x1f\x7f\x{fffe}\x{ffff}])");
    return text.replace(control, " ");
}

Cell gatedCell(std::optional<double> value, double limit, bool isMinimum, bool passed) {
    Cell cell(value);
    cell.text = Phrase(isMinimum ? Text::tr("%1 (min %2)") : Text::tr("%1 (max %2)"),
                       value ? cell.text : Phrase(Text::tr("none")), limit);
    cell.tone = passed ? Cell::Tone::Plain : Cell::Tone::Bad;
    return cell;
}

QJsonObject gateRowToJson(const GateRow& row) {
    const auto checkToJson = [](const QString& metric, const auto& check) {
        return QJsonObject{{"metric", metric},
                           {"baseline", check.baseline},
                           {"limit", check.limit},
                           {"value", orNull(check.value)},
                           {"passed", check.passed()}};
    };
    QJsonArray checks =
        toJsonArray(row.checks, [&](const GateCheck& check) { return checkToJson(check.metric.name(), check); });
    if (row.capacity) {
        checks << checkToJson("capacity", *row.capacity);
    }
    return {{"title", titleOf(row)},
            {"workload", textOrNull(row.workload.name)},
            {"step", row.subject == GateRow::Subject::Step ? row.name : QJsonValue()},
            {"level", orNull(row.level)},
            {"passed", row.failures.isEmpty()},
            {"reasons", toJsonArray(textsOf(reasonsFor(row)))},
            {"checks", checks}};
}

/// Beside the share of all failed requests, a kind of failure that did not occur needs no column.
bool deservesColumn(const GateCheck& check, const GateRow& row) {
    return check.value != 0 || check.metric == metric::failedPercent ||
           !definitionOf(check.metric).has(MetricRole::Error | MetricRole::ErrorCause) ||
           std::ranges::count(row.checks, metric::failedPercent, &GateCheck::metric) == 0;
}

Table figuresOf(const GateResult& result) {
    Table table{{{Text::tr("Row"), "row"}, {Text::tr("Result"), "result"}, {Text::tr("Capacity"), "capacity"}}, {}};
    QList<Metric> metrics;
    for (const GateRow& row : result.rows) {
        for (const GateCheck& check : row.checks) {
            if (!metrics.contains(check.metric) && deservesColumn(check, row)) {
                metrics << check.metric;
                table.columns.append({definitionOf(check.metric).heading(), check.metric.name()});
            }
        }
    }
    for (const GateRow& row : result.rows) {
        QList<Cell>& cells = table.rows.emplace_back(
            QList<Cell>{titleOf(row), row.failures.isEmpty() ? Cell(Text::tr("passed"), Cell::Tone::Good)
                                                             : Cell(Text::tr("failed", "a check"), Cell::Tone::Bad)});
        const auto& capacity = row.capacity;
        cells << (capacity ? gatedCell(capacity->value, capacity->limit, true, capacity->passed()) : Cell());
        for (const Metric metric : std::as_const(metrics)) {
            const auto check = std::ranges::find(row.checks, metric, &GateCheck::metric);
            cells << (check == row.checks.end()
                          ? Cell()
                          : gatedCell(check->value, check->limit, check->isMinimum(), check->passed()));
        }
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace

Table gateTable(const GateResult& result) {
    Table table = figuresOf(result);
    table.columns.append({Text::tr("Why"), "why"});
    for (qsizetype index = 0; index < result.rows.size(); ++index) {
        table.rows[index] << join(reasonsFor(result.rows[index]), "; ");
    }
    table.dropEmptyColumns();
    return table;
}

QString gateToText(const GateResult& result) {
    QString reasons;
    for (const GateRow& row : result.rows) {
        for (const Phrase& reason : reasonsFor(row)) {
            reasons += under(titleOf(row), reason).text() + '\n';
        }
    }
    return toPlainText(figuresOf(result)) + (reasons.isEmpty() ? reasons : QString('\n' + reasons));
}

QJsonObject gateToJson(const GateResult& result, const Phrases& notes) {
    const GateLimits& limits = result.limits;
    return {{"passed", result.passed()},
            {"conclusion", conclusionOf(result).text()},
            {"rows", toJsonArray(result.rows, gateRowToJson)},
            {"notes", toJsonArray(textsOf(notes))},
            {"limits", QJsonObject{{"latency_factor", limits.latency()},
                                   {"error_margin", limits.errorMargin},
                                   {"loss_margin", orNull(limits.lossMargin)},
                                   {"throughput_drop_percent", orNull(limits.throughputDropPercent)},
                                   {"knee", limits.knee},
                                   {"cpu_factor", orNull(limits.cpuFactor)},
                                   {"per_step", limits.perStep}}}};
}

QByteArray gateToJunit(const GateResult& result, const QString& title) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    for (const QString element : {"testsuites", "testsuite"}) {
        xml.writeStartElement(element);
        xml.writeAttribute("name", printable(title));
        xml.writeAttribute("tests", QString::number(result.rows.size()));
        xml.writeAttribute("failures", QString::number(result.failedRows()));
        xml.writeAttribute("errors", "0");
    }
    for (const GateRow& row : result.rows) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "kneepoint.gate");
        xml.writeAttribute("name", printable(titleOf(row)));
        if (!row.failures.isEmpty()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", printable(reasonsFor(row).first()));
            xml.writeCharacters(printable(join(reasonsFor(row), "; ")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

QString gateToMarkdown(const GateResult& result, const QString& title, const Phrases& notes) {
    QString markdown = "## " + escapeMarkdown(title) + "\n\n**" + escapeMarkdown(conclusionOf(result)) + "**\n\n" +
                       escapeMarkdown(describeLimits(result)) + "\n\n" + toMarkdown(gateTable(result)) + '\n';
    for (const Phrase& note : notes) {
        markdown += "- " + escapeMarkdown(note) + '\n';
    }
    return markdown;
}

} // namespace kneepoint
