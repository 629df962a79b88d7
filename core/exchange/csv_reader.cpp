#include "core/exchange/csv_reader.h"

#include "core/common/error.h"
#include "core/common/text.h"

namespace kneepoint {

QList<CsvRecord> readCsv(const QString& text, QChar separator, int firstLine) {
    const QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n') + '\n';
    QList<CsvRecord> records;
    CsvRecord record{firstLine};
    QString field;
    bool quoted = false;
    int line = firstLine;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QChar character = lines[index];
        line += character == '\n' ? 1 : 0;
        if (quoted && character == '"') {
            quoted = lines[index + 1] == '"';
            field += quoted ? lines.sliced(++index, 1) : QString();
        } else if (!quoted && character == '"' && QStringView(field).trimmed().isEmpty()) {
            quoted = true;
        } else if (quoted || (character != separator && character != '\n')) {
            field += character;
        } else {
            record.fields << std::exchange(field, {}).trimmed();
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
