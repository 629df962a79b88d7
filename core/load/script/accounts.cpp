#include "core/load/script/accounts.h"

#include "core/common/csv_reader.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/common/tokens.h"
#include "core/load/output.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

constexpr qint64 largestFile = 32 * mebibyte;
constexpr int mostLinesAboveHeader = 50;
constexpr qsizetype longestHeader = 100'000;

struct Header {
    int line = 0;
    QChar separator{};
    QStringList keys{};
};

/// The header is the first line that has every wanted column, and it shows the separator.
Header findHeader(const QString& text, const QStringList& wanted) {
    QStringList missing = wanted;
    qsizetype start = 0;
    for (int line = 0; line < mostLinesAboveHeader && start < text.size(); ++line) {
        const qsizetype end = text.indexOf('\n', start);
        const QString candidate = text.mid(start, std::min(end - start, longestHeader));
        start = end + 1;
        const QChar commonest = commonestSeparator(candidate);
        // In a file of one column, a comma is part of a value.
        Header header{line, candidate.contains(commonest) ? commonest : QChar()};
        std::ranges::transform(candidate.split(header.separator), std::back_inserter(header.keys), Values::keyOf);
        QStringList absent = wanted;
        absent.removeIf([&](const QString& key) { return header.keys.contains(key); });
        if (absent.isEmpty()) {
            return header;
        }
        missing = absent.size() < missing.size() ? absent : missing;
    }
    throw InputError(Text::tr("nothing gives {{%1}} a value: the accounts file has no header with such a column")
                         .arg(missing.first()));
}

} // namespace

Fields accountFields() {
    return {{.key = "accounts",
             .type = FieldType::File,
             .label = Text::tr("Accounts"),
             .help = Text::tr(
                 "A CSV file with a row for each user. Write {{column}} to use a value. The file is never stored."),
             .example = "accounts.csv"},
            {.key = "share_accounts",
             .type = FieldType::Boolean,
             .label = Text::tr("Share accounts"),
             .help = Text::tr("Lets users beyond the file's last row start again at its first."),
             .fallback = false,
             .advanced = true}};
}

Accounts::Accounts(const Settings& settings, QStringList keys)
    : m_keys(std::move(keys)), m_shared(settings.flag("share_accounts")) {
    m_keys.removeDuplicates();
    if (!settings.has("accounts")) {
        if (!m_keys.isEmpty()) {
            throw InputError(
                Text::tr(
                    "nothing gives {{%1}} a value; make it a column of `accounts`, or extract it in an earlier step")
                    .arg(m_keys.first()));
        }
        return;
    }
    if (m_keys.isEmpty()) {
        throw InputError(Text::tr("nothing uses the accounts; write {{column}} where a value belongs"));
    }
    const QString text =
        readTextFile(settings.text("accounts"), largestFile).replace("\r\n", "\n").replace('\r', '\n') + '\n';
    const Header header = findHeader(text, m_keys);
    const QList<CsvRecord> records =
        readCsv(text.section('\n', header.line), header.separator, header.line + 1, CsvPadding::KeepInQuotes);
    QStringList columns;
    std::ranges::transform(records.first().fields, std::back_inserter(columns), Values::keyOf);
    for (const QString& key : std::as_const(m_keys)) {
        if (columns.count(key) != 1) {
            throw InputError(Text::tr("the accounts file must have the column `%1` exactly once").arg(key));
        }
    }
    const qsizetype width = columns.rend() - std::find_if(columns.rbegin(), columns.rend(),
                                                          [](const QString& key) { return !key.isEmpty(); });
    for (const CsvRecord& record : records.sliced(1)) {
        if (!record.fields.mid(width).join(QString()).isEmpty()) {
            throw InputError(Text::tr("line %1 of the accounts file has more values than the header; put quotes around "
                                      "one that holds the separator")
                                 .arg(record.line));
        }
        QStringList& row = m_rows.emplace_back();
        for (const QString& key : std::as_const(m_keys)) {
            if (row.emplace_back(record.fields.value(columns.indexOf(key))).isEmpty()) {
                throw InputError(Text::tr("line %1 of the accounts file has no `%2`").arg(record.line).arg(key));
            }
        }
    }
    if (m_rows.isEmpty()) {
        throw InputError(Text::tr("the accounts file has no rows below its header"));
    }
}

Values Accounts::valuesFor(int user) const {
    Values values;
    values.user = user + 1;
    for (qsizetype column = 0; column < m_keys.size(); ++column) {
        const QString& value = m_rows[user % m_rows.size()][column];
        values.set(m_keys[column], value);
        if (namesCredential(m_keys[column])) {
            hide(value);
        }
    }
    return values;
}

std::optional<int> Accounts::mostUsers() const {
    return m_rows.isEmpty() || m_shared ? std::nullopt : std::optional(static_cast<int>(m_rows.size()));
}

void Accounts::limit(WorkloadTraits& traits) const {
    if (const auto most = mostUsers(); most && *most < traits.highestLevel) {
        traits.highestLevel = *most;
        traits.highestLevelReason = Text::tr(", one for each of its accounts; add rows, or set share_accounts = true");
    }
}

} // namespace kneepoint
