#include "core/import/machine_list.h"

#include "core/common/csv_reader.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/import/number_reader.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

constexpr qsizetype mostMachines = 2000;
constexpr int mostLinesAboveMachines = 50;

enum class Property { Name, Cores, Reserved, Memory, Bandwidth, Ports, Price };

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

std::optional<Property> propertyOf(const QString& heading) {
    static const QList<std::pair<QRegularExpression, Property>> patterns{
        {anyCase(R"(price|cost|(hourly|monthly|yearly)(\W*(rate|fee|usd|eur|gbp|[($€£]).*)?$|^(usd|eur|gbp|[$€£])\W)"),
         Property::Price},
        {anyCase(R"(^(cpu.)?(cores?|v?cpus?|vcores?)(\W*count|\s*\(.*)?$)"), Property::Cores},
        {anyCase(R"(^(name|machine|instance|type|size|plan|model|flavou?r|sku)(.(name|type))?$)"), Property::Name},
        // A price list may use the word for the price of a reserved instance.
        {anyCase(R"(^reserved(?!.*(\d|yr|year|month|hour|instance|\p{Sc})))"), Property::Reserved},
        {anyCase(R"(^(memory|mem|ram)(\W|_|$))"), Property::Memory},
        {anyCase(R"(^(network|bandwidth|mbit)(\s*\(.*|_\w+)?$)"), Property::Bandwidth},
        {anyCase("^ports$"), Property::Ports}};
    const auto found = std::ranges::find_if(patterns, [&](const auto& each) { return heading.contains(each.first); });
    return found == patterns.end() ? std::nullopt : std::optional(found->second);
}

const QRegularExpression& currencyPattern() {
    static const QRegularExpression pattern =
        anyCase(R"(\p{Sc}|(?<![a-z])(usd|eur|gbp|chf|jpy|cny|inr|rub|cad|aud|brl|pln|sek|nok|dkk)(?![a-z]))");
    return pattern;
}

/// Each argument is a sign such as $, a code such as USD, or empty.
bool mayBeOneCurrency(const QString& one, const QString& other) {
    static const QMap<QString, QString> signs{{"USD", "$"}, {"CAD", "$"}, {"AUD", "$"}, {"BRL", "$"}, {"EUR", "€"},
                                              {"GBP", "£"}, {"JPY", "¥"}, {"CNY", "¥"}, {"INR", "₹"}, {"RUB", "₽"}};
    return one.isEmpty() || other.isEmpty() || one == other || signs.value(one) == other || signs.value(other) == one;
}

class MachineReader {
public:
    MachineReader(QList<CsvRecord> records, QChar separator)
        : m_header(records.takeFirst()), m_records(std::move(records)), m_numbers({}, false) {
        for (qsizetype column = 0; column < m_header.fields.size(); ++column) {
            if (const auto property = propertyOf(m_header.fields[column])) {
                if (m_columns.contains(*property) && *property != Property::Name) {
                    throw InputError(Text::tr("the columns `%1` and `%2` mean the same; keep one")
                                         .arg(heading(*property), m_header.fields[column]));
                }
                m_columns[*property] = m_columns.value(*property, column);
            }
        }
        if (std::ranges::any_of(m_records, [this](const CsvRecord& record) {
                return cell(record, Property::Reserved).contains(currencyPattern());
            })) {
            m_columns.remove(Property::Reserved);
        }
        m_records.removeIf([this](const CsvRecord& record) {
            static const QRegularExpression total = anyCase(R"(^((grand )?totals?|sum)\W*$)");
            return cell(record, Property::Name).contains(total);
        });
        if (m_records.isEmpty() || m_records.size() > mostMachines) {
            throw InputError(Text::tr("a list takes 1 to %1 machines").arg(mostMachines));
        }
        QStringList cells;
        for (const CsvRecord& record : std::as_const(m_records)) {
            for (const Property property : m_columns.keys()) {
                cells << (property == Property::Name ? QString() : digitsIn(record, property));
            }
        }
        m_numbers = NumberReader(cells, separator == ',');
    }

    MachineList read() {
        m_list.terms.learn(heading(Property::Price));
        for (const CsvRecord& record : std::as_const(m_records)) {
            try {
                m_list.machines << machineIn(record);
            } catch (const InputError& error) {
                throw InputError(Text::tr("line %1: %2").arg(QString::number(record.line), error.message()));
            }
        }
        return m_list;
    }

private:
    [[nodiscard]] QString cell(const CsvRecord& record, Property property) const {
        return record.fields.value(m_columns.value(property, -1));
    }
    [[nodiscard]] QString heading(Property property) const { return cell(m_header, property); }

    [[nodiscard]] QString digitsIn(const CsvRecord& record, Property property) const {
        return withoutUnits(cell(record, property));
    }

    /// `scales` holds a factor for each unit that the cell, or else its heading, may name.
    [[nodiscard]] std::optional<double> number(const CsvRecord& record, Property property,
                                               const QList<std::pair<QString, double>>& scales = {}) const {
        const auto value = m_numbers.read(digitsIn(record, property), {});
        for (const QString& text : {cell(record, property), heading(property)}) {
            for (const auto& [unit, factor] : scales) {
                if (value && text.contains(anyCase(unit))) {
                    return *value * factor;
                }
            }
        }
        return value;
    }

    /// A capital B means bytes, and an amount that is not per second is a quota of traffic, which sets no speed.
    [[nodiscard]] std::optional<double> mbitPerSecond(const CsvRecord& record) const {
        static const QRegularExpression bytes(R"([MGT]i?B(/s|ps)?\b)");
        const auto named = bytes.match(cell(record, Property::Bandwidth) + ' ' + heading(Property::Bandwidth));
        const auto value = number(record, Property::Bandwidth, {{"mi?b", 1}, {"gi?b", 1000}});
        if (!value || !named.hasMatch() || named.captured(1) == u"ps") {
            return value;
        }
        return named.captured(1).isEmpty() ? std::nullopt : std::optional(8 * *value);
    }

    Machine machineIn(const CsvRecord& record) {
        if (!record.fields.mid(m_header.fields.size()).join(QString()).isEmpty()) {
            throw InputError(Text::tr("it has more cells than the header"));
        }
        m_list.terms.learn(cell(record, Property::Price));
        Machine machine{cell(record, Property::Name).simplified(),
                        number(record, Property::Cores).value_or(0),
                        number(record, Property::Reserved).value_or(0),
                        number(record, Property::Memory, {{"gi?b", 1}, {"mi?b", 1.0 / 1024}, {"ti?b", 1024}}),
                        mbitPerSecond(record),
                        number(record, Property::Ports),
                        number(record, Property::Price)};
        machine.validate();
        return machine;
    }

    CsvRecord m_header;
    QList<CsvRecord> m_records;
    NumberReader m_numbers;
    QMap<Property, qsizetype> m_columns;
    MachineList m_list;
};

MachineList machinesIn(const QString& text) {
    const QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n');
    for (int line = 0; line < mostLinesAboveMachines; ++line) {
        const QString candidate = lines.section('\n', line, line);
        const QChar separator = commonestSeparator(candidate);
        if (std::ranges::any_of(candidate.split(separator), [](QString heading) {
                return propertyOf(heading.remove('"').trimmed()) == Property::Cores;
            })) {
            return MachineReader(readCsv(lines.section('\n', line), separator, line + 1), separator).read();
        }
    }
    throw InputError(
        Text::tr("none of the first %1 lines is a header with a `cores` or `vCPU` column").arg(mostLinesAboveMachines));
}

} // namespace

void PriceTerms::learn(const QString& text) {
    static const QRegularExpression otherBasis =
        anyCase(R"((per|/)\W*(v?cpu|v?core|gi?b)|(?<![\d.,])([2-9]|\d\d)\W*(years|yrs?|months|hours))");
    if (text.contains(otherBasis)) {
        throw InputError(Text::tr("`%1` is not the price of a whole machine for an hour, a month or a year").arg(text));
    }
    static const QList<std::pair<QRegularExpression, Period>> periods{
        {anyCase(R"(hour|(/|\b|_)hr?\b)"), Period::Hour},
        {anyCase(R"(month|(\b|_)mo\b)"), Period::Month},
        {anyCase(R"(year|annual|(\b|_)yr\b)"), Period::Year}};
    // A heading may name two periods, as "Monthly cost (730 hours)" and "Price (1-year term) per month" do.
    static const QRegularExpression afterPer = anyCase(R"((/|\bper\b)\s*(hour|hr?|month|mo|year|yr)\b)");
    const QString terms = text.mid(std::max<qsizetype>(0, text.indexOf(afterPer)));
    const auto named = std::ranges::min_element(periods, {}, [&](const auto& each) {
        return terms.contains(each.first) ? terms.indexOf(each.first) : terms.size();
    });
    const auto itsPeriod = terms.contains(named->first) ? named->second : period;
    const QString itsCurrency = currencyPattern().match(text).captured().toUpper();
    if (!mayBeOneCurrency(itsCurrency, currency) || (period && itsPeriod != period)) {
        throw InputError(Text::tr("`%1` is in another currency or period than the prices above it").arg(text));
    }
    currency = currency.isEmpty() ? itsCurrency : currency;
    period = itsPeriod;
}

QString withoutUnits(QString cell) {
    static const QRegularExpression unit = anyCase(
        R"((v?cpus?|cores?|[mgt]i?b(/s)?|[mg](bit(/s)?|bps)|%|(/|per )\s*(h|hr|hour|mo|month|yr|year)|hourly|monthly)\s*$)");
    return cell.remove(unit).remove(currencyPattern()).trimmed();
}

MachineList readMachineList(const QString& path) {
    const QString text = readTextFile(path, 4 * mebibyte);
    try {
        return machinesIn(text);
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1: %2").arg(path, error.message()));
    }
}

} // namespace kneepoint
