#include "core/tables/gate_output.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace kneepoint {
namespace {

/// XML has no way to spell most control characters.
QString printable(QString text) {
    static const QRegularExpression control(R"([\x00-\x1f\x7f\x{fffe}\x{ffff}])");
    return text.replace(control, " ");
}

Cell cellOf(const GateCheck& check) {
    Cell cell(check.value);
    cell.text = (check.metric == Metric::Throughput ? Text::tr("%1 (min %2)") : Text::tr("%1 (max %2)"))
                    .arg(check.value ? cell.text : Text::tr("none"), formatNumber(check.limit));
    cell.tone = check.passed() ? Cell::Tone::Plain : Cell::Tone::Bad;
    return cell;
}

} // namespace

Table gateTable(const GateResult& result) {
    Table table{{{Text::tr("Row"), "row"}, {Text::tr("Result"), "result"}}, {}};
    QList<Metric> metrics;
    for (const GateRow& row : result.rows) {
        for (const GateCheck& check : row.checks) {
            if (!metrics.contains(check.metric)) {
                metrics << check.metric;
                table.columns.append({infoOf(check.metric).heading(), infoOf(check.metric).column});
            }
        }
    }
    table.columns.append({Text::tr("Why"), "why"});
    for (const GateRow& row : result.rows) {
        QList<Cell>& cells = table.rows.emplace_back(
            QList<Cell>{row.title, row.failures.isEmpty() ? Cell(Text::tr("passed"), Cell::Tone::Good)
                                                          : Cell(Text::tr("failed", "a check"), Cell::Tone::Bad)});
        for (const Metric metric : std::as_const(metrics)) {
            const auto check = std::ranges::find(row.checks, metric, &GateCheck::metric);
            cells << (check == row.checks.end() ? Cell() : cellOf(*check));
        }
        cells << row.failures.join("; ");
    }
    table.dropEmptyColumns();
    return table;
}

QString describeLimits(const GateLimits& limits) {
    QStringList parts{Text::tr("latency up to %1 times the baseline's").arg(formatNumber(limits.latencyFactor)),
                      Text::tr("errors up to %1 points more").arg(formatNumber(limits.errorMargin))};
    if (limits.lossMargin) {
        parts << Text::tr("loss up to %1 points more").arg(formatNumber(limits.lossMargin));
    }
    if (limits.throughputDropPercent) {
        parts << Text::tr("throughput up to %1 % less").arg(formatNumber(limits.throughputDropPercent));
    }
    if (limits.knee) {
        parts << Text::tr("no lower knee");
    }
    return Text::tr("Limits: %1.").arg(parts.join(Text::tr(", ")));
}

QJsonObject gateToJson(const GateResult& result) {
    const auto checkToJson = [](const GateCheck& check) {
        return QJsonObject{{"metric", infoOf(check.metric).column},
                           {"baseline", check.baseline},
                           {"limit", check.limit},
                           {"value", orNull(check.value)},
                           {"passed", check.passed()}};
    };
    const auto rowToJson = [&](const GateRow& row) {
        return QJsonObject{{"title", row.title},
                           {"workload", row.workload.isEmpty() ? QJsonValue() : row.workload},
                           {"level", orNull(row.level)},
                           {"passed", row.failures.isEmpty()},
                           {"reasons", toJsonArray(row.failures)},
                           {"checks", toJsonArray(row.checks, checkToJson)}};
    };
    const GateLimits& limits = result.limits;
    return {{"passed", result.passed()},
            {"conclusion", result.conclusion()},
            {"rows", toJsonArray(result.rows, rowToJson)},
            {"notes", toJsonArray(result.notes)},
            {"limits", QJsonObject{{"latency_factor", limits.latencyFactor},
                                   {"error_margin", limits.errorMargin},
                                   {"loss_margin", orNull(limits.lossMargin)},
                                   {"throughput_drop_percent", orNull(limits.throughputDropPercent)},
                                   {"knee", limits.knee}}}};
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
        xml.writeAttribute("name", printable(row.title));
        if (!row.failures.isEmpty()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", printable(row.failures.first()));
            xml.writeCharacters(printable(row.failures.join("; ")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

QString gateToMarkdown(const GateResult& result, const QString& title) {
    QString markdown = "## " + escapeMarkdown(title) + "\n\n**" + escapeMarkdown(result.conclusion()) + "**\n\n" +
                       escapeMarkdown(describeLimits(result.limits)) + "\n\n" + toMarkdown(gateTable(result)) + '\n';
    for (const QString& note : result.notes) {
        markdown += "- " + escapeMarkdown(note) + '\n';
    }
    return markdown;
}

} // namespace kneepoint
