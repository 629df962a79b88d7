#include "core/load/values/placeholder.h"

#include <QDateTime>
#include <QMap>

#include <charconv>

namespace kneepoint {

Placeholder::Placeholder(const QString& inside) {
    using enum Kind;
    static const QMap<QString, Kind> builtIns{{"$user", User}, {"$iteration", Iteration}, {"$sequence", Sequence},
                                              {"$uuid", Uuid}, {"$timestamp", Timestamp}, {"$timestampms", TimestampMs},
                                              {"$now", Now},   {"$random", Random},       {"$pick", Pick}};
    const QString name = Values::keyOf(inside.section('(', 0, 0));
    m_kind = builtIns.value(name, Named);
    const bool hasArguments = inside.contains('(');
    if (m_kind == Named || (hasArguments ? !readArguments(inside.section('(', 1).section(')', 0, -2).split(','))
                                         : m_kind == Random || m_kind == Pick)) {
        m_kind = Named;
        m_key = hasArguments ? inside.trimmed() : name;
    }
}

bool Placeholder::readArguments(const QStringList& arguments) {
    constexpr qint64 largest = qint64{1} << 60;
    for (const QString& argument : arguments) {
        m_choices.push_back(argument.trimmed().toStdString());
    }
    bool lowestIsWhole = false;
    bool highestIsWhole = false;
    m_lowest = arguments.first().toLongLong(&lowestIsWhole);
    m_highest = arguments.last().toLongLong(&highestIsWhole);
    return m_kind == Kind::Pick ||
           (m_kind == Kind::Random && arguments.size() == 2 && lowestIsWhole && highestIsWhole && -largest < m_lowest &&
            m_lowest <= m_highest && m_highest < largest);
}

qint64 Placeholder::numberIn(Values& values) const {
    switch (m_kind) {
    case Kind::User:
        return values.user;
    case Kind::Iteration:
        return values.iteration;
    case Kind::Sequence:
        return values.sequence;
    case Kind::Timestamp:
        return QDateTime::currentSecsSinceEpoch();
    case Kind::TimestampMs:
        return QDateTime::currentMSecsSinceEpoch();
    default:
        return m_lowest + static_cast<qint64>(values.dice.below(static_cast<std::size_t>(m_highest - m_lowest + 1)));
    }
}

const std::string* Placeholder::valueIn(Values& values) const {
    thread_local std::string made;
    switch (m_kind) {
    case Kind::Named:
        return values.find(m_key);
    case Kind::Uuid:
        return &values.uuid();
    case Kind::Pick:
        return &m_choices[values.dice.below(m_choices.size())];
    case Kind::Now:
        made = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
        return &made;
    default:
        std::array<char, 24> digits{};
        made.assign(digits.data(), std::to_chars(digits.begin(), digits.end(), numberIn(values)).ptr);
        return &made;
    }
}

QStringList builtInPlaceholders() {
    return {"$random(1,100)", "$pick(a,b)", "$uuid",         "$sequence", "$user",
            "$iteration",     "$timestamp", "$timestamp_ms", "$now"};
}

} // namespace kneepoint
