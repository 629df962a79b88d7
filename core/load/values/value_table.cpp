#include "core/load/values/value_table.h"

#include "core/common/csv_reader.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/common/tokens.h"
#include "core/load/output.h"

namespace kneepoint {
namespace {

constexpr qint64 largestTable = 32 * mebibyte;
constexpr int mostLinesAboveHeader = 50;
constexpr qsizetype longestHeader = 100'000;

struct Header {
    int line = 0;
    QChar separator{};
    QStringList keys{};
};

/// The header is the first line that has the most of the wanted columns, and it shows the separator.
Header findHeader(const QString& text, const QStringList& wanted) {
    Header best;
    qsizetype start = 0;
    for (int line = 0; line < mostLinesAboveHeader && start < text.size(); ++line) {
        const qsizetype end = text.indexOf('\n', start);
        const QString candidate = text.mid(start, std::min(end - start, longestHeader));
        start = end + 1;
        const QChar commonest = commonestSeparator(candidate);
        // In a file of one column, a comma is part of a value.
        Header header{line, candidate.contains(commonest) ? commonest : QChar(), wanted};
        QStringList columns;
        std::ranges::transform(candidate.split(header.separator), std::back_inserter(columns), Values::keyOf);
        header.keys.removeIf([&](const QString& key) { return !columns.contains(key); });
        if (header.keys.size() > best.keys.size()) {
            best = header;
        }
    }
    return best;
}

QString linesOfTable(const QString& path) {
    return readTextFile(path, largestTable).replace("\r\n", "\n").replace('\r', '\n') + '\n';
}

} // namespace

QStringList ValueTable::headingsOf(const QString& path) {
    QStringList widest;
    for (const QString& line : linesOfTable(path).left(longestHeader).split('\n').mid(0, mostLinesAboveHeader)) {
        const QStringList cells = QString(line).remove('"').split(commonestSeparator(line), Qt::SkipEmptyParts);
        widest = cells.size() > widest.size() ? cells : widest;
    }
    return widest;
}

ValueTable::ValueTable(const QString& path, const QStringList& wanted, EmptyCells empty) {
    const QString text = linesOfTable(path);
    const Header header = findHeader(text, wanted);
    m_keys = header.keys;
    if (m_keys.isEmpty()) {
        return;
    }
    const QList<CsvRecord> records =
        readCsv(text.section('\n', header.line), header.separator, header.line + 1, CsvPadding::KeepInQuotes);
    QStringList columns;
    std::ranges::transform(records.first().fields, std::back_inserter(columns), Values::keyOf);
    for (const QString& key : std::as_const(m_keys)) {
        if (columns.count(key) != 1) {
            throw InputError(Text::tr("the file must have the column `%1` exactly once").arg(key));
        }
        m_secret << namesCredential(key);
    }
    const qsizetype width = columns.rend() - std::find_if(columns.rbegin(), columns.rend(),
                                                          [](const QString& key) { return !key.isEmpty(); });
    for (const CsvRecord& record : records.sliced(1)) {
        if (!record.fields.mid(width).join(QString()).isEmpty()) {
            throw InputError(Text::tr("line %1 of the file has more values than the header; put quotes around one that "
                                      "holds the separator")
                                 .arg(record.line));
        }
        for (const QString& key : std::as_const(m_keys)) {
            const qsizetype column = columns.indexOf(key);
            if (column >= record.fields.size() || (record.fields[column].isEmpty() && empty == EmptyCells::Refused)) {
                throw InputError(Text::tr("line %1 of the file has no `%2`").arg(record.line).arg(key));
            }
            m_cells.push_back(record.fields[column].toStdString());
        }
    }
    if (m_cells.empty()) {
        throw InputError(Text::tr("the file has no rows below its header"));
    }
}

void ValueTable::copyRow(std::size_t row, Values& values) const {
    const std::string* cell = &m_cells[row * static_cast<std::size_t>(m_keys.size())];
    for (qsizetype column = 0; column < m_keys.size(); ++column, ++cell) {
        values.set(m_keys[column], *cell);
        if (m_secret[column]) {
            hide(QString::fromStdString(*cell));
        }
    }
}

} // namespace kneepoint
