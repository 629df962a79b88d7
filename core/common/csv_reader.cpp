#include "core/common/csv_reader.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <optional>

namespace kneepoint {

QChar commonestSeparator(const QString& line) {
    return std::ranges::max(QStringLiteral(",;\t|"), {}, [&](QChar each) { return line.count(each); });
}

QList<CsvRecord> readCsv(const QString& text, QChar separator, int firstLine, CsvPadding padding) {
    const QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n') + '\n';
    QList<CsvRecord> records;
    CsvRecord record{firstLine};
    QString field;
    bool quoted = false;
    std::optional<QString> inQuotes;
    int line = firstLine;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QChar character = lines[index];
        line += character == '\n' ? 1 : 0;
        if (quoted && character == '"') {
            quoted = lines[index + 1] == '"';
            field += quoted ? lines.sliced(++index, 1) : QString();
            if (!quoted) {
                inQuotes = field;
            }
        } else if (!quoted && character == '"' && QStringView(field).trimmed().isEmpty()) {
            quoted = true;
            field.clear();
        } else if (quoted || (character != separator && character != '\n')) {
            field += character;
        } else {
            const bool padded =
                padding == CsvPadding::KeepInQuotes && inQuotes && inQuotes->trimmed() == field.trimmed();
            record.fields << (padded ? *inQuotes : field.trimmed());
            field.clear();
            inQuotes.reset();
            if (character == '\n') {
                if (record.fields.count(QString()) < record.fields.size()) {
                    records << record;
                }
                record = {line};
            }
        }
    }
    if (quoted) {
        throw InputError(Text::tr("line %1: a quote is never closed").arg(record.line));
    }
    return records;
}

} // namespace kneepoint
