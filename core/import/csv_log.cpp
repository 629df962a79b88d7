#include "core/import/csv_log.h"

#include "core/common/csv_reader.h"
#include "core/common/text.h"
#include <QRegularExpression>
#include <cmath>

namespace kneepoint {
namespace {

QChar separatorOf(QStringView line) {
    return std::ranges::max(QStringLiteral(",;\t|"), {}, [&](QChar each) { return line.count(each); });
}

QStringList headingsOf(QStringView line) {
    QStringList headings = line.toString().toLower().remove('"').split(separatorOf(line));
    std::ranges::transform(headings, headings.begin(), [](const QString& each) { return each.simplified(); });
    while (!headings.isEmpty() && headings.last().isEmpty()) {
        headings.removeLast();
    }
    return headings;
}

} // namespace

CsvLog::CsvLog(TextSource& source, const QString& knownColumn, const QString& assumedHeader)
    : m_source(source), m_separator(separatorOf(source.head().left(100))), m_header(headingsOf(assumedHeader)) {
    while (column(knownColumn) < 0) {
        const auto line = source.nextLine();
        if (!line) {
            source.reject(Text::tr("there is no column `%1`").arg(knownColumn));
        }
        m_separator = separatorOf(*line);
        m_header = headingsOf(*line);
    }
}

bool CsvLog::hasHeader(const QString& head, const QStringList& columns) {
    constexpr qsizetype mostLinesAbove = 50;
    static const QRegularExpression lineBreak(R"([\r\n]+)");
    return std::ranges::any_of(head.split(lineBreak).mid(0, mostLinesAbove), [&](const QString& line) {
        return std::ranges::all_of(
            columns, [headings = headingsOf(line)](const QString& name) { return headings.contains(name.toLower()); });
    });
}

qsizetype CsvLog::column(const QString& name) const {
    return m_header.indexOf(name.toLower());
}

qsizetype CsvLog::requiredColumn(const QString& name) const {
    if (column(name) < 0) {
        m_source.reject(Text::tr("there is no column `%1`").arg(name));
    }
    return column(name);
}

void CsvLog::split(QStringView line) {
    m_fields.clear();
    if (!line.contains(u'"')) {
        for (const QStringView field : line.tokenize(m_separator)) {
            m_fields.push_back(field.trimmed());
        }
        return;
    }
    QString record = line.toString();
    for (qsizetype quotes = line.count(u'"'); quotes % 2 != 0;) {
        const auto more = record.size() < TextSource::longestRecord ? m_source.nextLine() : std::nullopt;
        if (!more) {
            m_source.reject(Text::tr("a quote above is never closed; the file may have been cut off"));
        }
        quotes += more->count(u'"');
        record.append('\n').append(*more);
    }
    m_quoted = readCsv(record, m_separator).value(0).fields;
    m_fields.assign(m_quoted.cbegin(), m_quoted.cend());
}

bool CsvLog::next() {
    while (const auto line = m_source.nextLine()) {
        split(*line);
        if (std::ranges::all_of(m_fields, &QStringView::isEmpty) || m_fields.front().startsWith(u"```") ||
            (text(0).compare(m_header[0], Qt::CaseInsensitive) == 0 &&
             text(1).compare(m_header.value(1), Qt::CaseInsensitive) == 0)) {
            continue;
        }
        if (std::ssize(m_fields) < m_header.size() ||
            !std::all_of(m_fields.begin() + m_header.size(), m_fields.end(), std::mem_fn(&QStringView::isEmpty))) {
            m_source.reject(Text::tr("%1 values where the header has %2 columns; the file may have been cut off")
                                .arg(m_fields.size())
                                .arg(m_header.size()));
        }
        return true;
    }
    return false;
}

QStringView CsvLog::text(qsizetype column) const {
    return column < 0 || column >= std::ssize(m_fields) ? QStringView() : m_fields[static_cast<std::size_t>(column)];
}

std::optional<double> CsvLog::number(qsizetype column) const {
    static const QRegularExpression grouped(R"(^[1-9]\d{0,2},\d{3}$)");
    const QStringView cell = text(column);
    bool valid = false;
    double value = cell.toDouble(&valid);
    if (!valid && (cell.isEmpty() || cell.compare(u"N/A", Qt::CaseInsensitive) == 0)) {
        return std::nullopt;
    }
    if (!valid && !cell.toString().contains(grouped)) {
        value = cell.toString().replace(',', '.').toDouble(&valid);
    }
    if (!valid || !std::isfinite(value) || value < 0 || value > 1e15) {
        m_source.reject(
            Text::tr("column `%1`: `%2` is not a plain number of zero or more").arg(m_header[column], cell.left(40)));
    }
    return value;
}

double CsvLog::requiredNumber(qsizetype column) const {
    const auto value = number(column);
    if (!value) {
        m_source.reject(Text::tr("column `%1` is empty").arg(m_header[column]));
    }
    return *value;
}

} // namespace kneepoint
