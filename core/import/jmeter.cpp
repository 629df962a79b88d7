#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/csv_log.h"
#include "core/import/request_log.h"
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <cmath>
#include <numeric>

namespace kneepoint {
namespace {

constexpr qsizetype mostHosts = 1000;
constexpr auto defaultHeader = "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
                               "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect";

/// A code that is no number stands for an exception if the sample failed, and is some other protocol's if not.
std::optional<int> statusOf(QStringView code, bool succeeded) {
    const double number = code.toDouble();
    const int status = number >= 1 && number < 1e6 ? static_cast<int>(number) : 0;
    return status > 0 ? std::optional(status) : succeeded ? std::nullopt : std::optional(0);
}

/// A distributed test's thread is named like "10.0.0.5:1099-Thread Group 1-1".
QString addressIn(QStringView thread) {
    const QStringView start = thread.left(thread.indexOf(u'-'));
    return start.count(u'.') >= 2 && !start.contains(u' ') ? start.toString() : QString();
}

Millis timeOf(QStringView cell, const TextSource& source) {
    static const QRegularExpression dated(R"(^(\d{4})[-/.](\d\d)[-/.](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d+))?)");
    constexpr qint64 latest = qint64{1} << 42;
    qint64 millis = cell.toLongLong();
    if (millis == 0) {
        const auto parts = dated.match(cell.toString());
        const QString iso = QStringLiteral("%1-%2-%3T%4.%5Z")
                                .arg(parts.captured(1), parts.captured(2), parts.captured(3), parts.captured(4),
                                     parts.captured(5) + '0');
        millis = parts.hasMatch() ? QDateTime::fromString(iso, Qt::ISODateWithMs).toMSecsSinceEpoch() : 0;
    }
    if (millis <= 0 || millis > latest) {
        source.reject(Text::tr("`%1` is neither milliseconds since 1970 nor a date with its year first; a spreadsheet "
                               "may have rounded it")
                          .arg(cell.left(40)));
    }
    return Millis(millis);
}

} // namespace

Imported readJmeterCsv(TextSource& source, bool hasHeader) {
    CsvLog csv(source, "timeStamp", hasHeader ? "" : defaultHeader);
    const qsizetype time = csv.requiredColumn("timeStamp");
    const qsizetype elapsed = csv.requiredColumn("elapsed");
    const qsizetype success = csv.requiredColumn("success");
    const qsizetype code = csv.column("responseCode");
    const qsizetype label = csv.column("label");
    const qsizetype threads = csv.column("allThreads");
    const qsizetype message = csv.column("responseMessage");
    const qsizetype thread = csv.column("threadName");
    const qsizetype host = csv.column("Hostname");
    RequestLog requests;
    // A transaction controller adds a row of its own to those of its requests.
    RequestLog transactions;
    QHash<QString, double> usersByHost;
    while (csv.next()) {
        RequestLog& log = csv.text(message).startsWith(u"Number of samples in transaction") ? transactions : requests;
        const bool succeeded = csv.text(success).compare(u"true", Qt::CaseInsensitive) == 0;
        if (!succeeded && csv.text(success).compare(u"false", Qt::CaseInsensitive) != 0) {
            source.reject(Text::tr("`success` must be true or false, not `%1`").arg(csv.text(success).left(40)));
        }
        const double millis = csv.requiredNumber(elapsed);
        if (const QStringView cell = csv.text(elapsed);
            millis != std::floor(millis) || (cell.size() > 4 && cell[cell.size() - 4] == u'.')) {
            source.reject(Text::tr("`elapsed` must be whole milliseconds without a thousands separator, not `%1`")
                              .arg(cell.left(40)));
        }
        const Millis begun = timeOf(csv.text(time), source);
        log.add({begun + Millis(std::llround(millis)), millis, succeeded,
                 code < 0 ? std::nullopt : statusOf(csv.text(code), succeeded), csv.text(label)});
        if (const auto users = csv.number(threads)) {
            // Each machine of a distributed test counts only its own threads.
            if (usersByHost.size() < mostHosts) {
                usersByHost[host >= 0 ? csv.text(host).toString() : addressIn(csv.text(thread))] = *users;
            }
            log.addUsers(std::reduce(usersByHost.cbegin(), usersByHost.cend()), begun + Millis(std::llround(millis)));
        }
    }
    Imported imported = (requests.isEmpty() ? transactions : requests).result("JMeter");
    if (!requests.isEmpty() && !transactions.isEmpty()) {
        imported.run.warnings << Text::tr(
            "The rows of transaction controllers were left out, since their requests have rows of their own.");
    }
    return imported;
}

/// Sub-samples are nested here, so only their parents count.
Imported readJmeterXml(TextSource& source) {
    RequestLog log;
    QXmlStreamReader xml;
    int depth = 0;
    bool closed = false;
    while (const auto chunk = source.nextChunk()) {
        xml.addData(*chunk);
        for (xml.readNext(); !xml.hasError() && !xml.isEndDocument(); xml.readNext()) {
            closed = closed || (xml.isEndElement() && --depth == 0);
            if (xml.isStartElement() && ++depth == 2) {
                const QXmlStreamAttributes sample = xml.attributes();
                const bool succeeded = sample.value("s") == u"true";
                bool timed = false;
                const int millis = sample.value("t").toInt(&timed);
                if (!timed) {
                    throw InputError(
                        Text::tr("line %1: %2")
                            .arg(QString::number(xml.lineNumber()), Text::tr("a sample lacks its time or its value")));
                }
                const Millis end = timeOf(sample.value("ts"), source) + Millis(millis);
                log.add({end, 1.0 * millis, succeeded, statusOf(sample.value("rc"), succeeded), sample.value("lb")});
                log.addUsers(sample.value("na").toInt(), end);
            }
        }
        if (xml.hasError() && xml.error() != QXmlStreamReader::PrematureEndOfDocumentError) {
            throw InputError(Text::tr("line %1: %2").arg(QString::number(xml.lineNumber()), xml.errorString()));
        }
    }
    return closed ? log.result("JMeter")
                  : throw InputError(Text::tr("the XML does not end; the file may have been cut off"));
}

} // namespace kneepoint
