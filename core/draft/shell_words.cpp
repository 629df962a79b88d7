#include "core/draft/shell_words.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/draft/recording.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

class Splitter {
public:
    explicit Splitter(QString text) : m_text(std::move(text)) {}

    QList<QStringList> run(bool windows) {
        while (m_position < m_text.size()) {
            const QChar character = m_text[m_position++];
            if (character == '\n' || character == ';' || character == '&' || character == '|') {
                endWord();
                m_commands.emplace_back();
            } else if (character.isSpace()) {
                endWord();
            } else if (character == '"') {
                readQuoted(windows);
            } else if (windows) {
                word() += character;
            } else {
                readPosix(character);
            }
        }
        endWord();
        m_commands.removeAll(QStringList());
        return m_commands;
    }

private:
    QString& word() { return m_word ? *m_word : m_word.emplace(); }

    void endWord() {
        if (m_word) {
            m_commands.last() << *std::exchange(m_word, std::nullopt);
        }
    }

    QChar take() {
        if (m_position >= m_text.size()) {
            throw InputError(Text::tr("a quote is never closed, so the command is probably cut off"));
        }
        return m_text[m_position++];
    }

    /// Takes what the pattern matches at the current place.
    QRegularExpressionMatch take(const QRegularExpression& pattern) {
        auto match = pattern.match(m_text, m_position, QRegularExpression::NormalMatch,
                                   QRegularExpression::AnchorAtOffsetMatchOption |
                                       QRegularExpression::DontCheckSubjectStringMatchOption);
        m_position += match.capturedLength();
        return match;
    }

    void readPosix(QChar character) {
        static const QRegularExpression lineEnd(R"(\h*(\n|\z))");
        static const QRegularExpression restOfLine(R"([^\n]*)");
        if (character == '\'') {
            word();
            for (QChar next = take(); next != '\''; next = take()) {
                word() += next;
            }
        } else if (character == '\\') {
            if (!take(lineEnd).hasMatch()) {
                word() += take();
            }
        } else if (character == '#' && !m_word) {
            take(restOfLine);
        } else if (character == '$' && m_text.mid(m_position, 1) == u"'") {
            ++m_position;
            readEscaped();
        } else {
            character == '$' ? readVariable() : word().push_back(character);
        }
    }

    void readQuoted(bool windows) {
        const QString escapable = windows ? R"("\)" : "\"\\$`\n";
        word();
        for (QChar character = take(); character != '"'; character = take()) {
            if (character == '\\' && m_position < m_text.size() && escapable.contains(m_text[m_position])) {
                word() += QString(take()).remove('\n');
            } else {
                character == '$' && !windows ? readVariable() : word().push_back(character);
            }
        }
    }

    void readVariable() {
        static const QRegularExpression name(R"((?|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}))");
        if (m_text.mid(m_position, 1) == u"(") {
            throw InputError(
                Text::tr("the command holds another in $(...); put its result in an environment variable"));
        }
        const auto match = take(name);
        word() += match.hasMatch() ? QString(variableStart + match.captured(1) + variableEnd) : QStringLiteral("$");
    }

    /// The inside of $'...'.
    void readEscaped() {
        static const QRegularExpression code(R"((?|x([[:xdigit:]]{1,2})|u([[:xdigit:]]{1,4}))|([0-7]{1,3}))");
        word();
        for (QChar character = take(); character != '\''; character = take()) {
            if (character != '\\') {
                word() += character;
            } else if (const auto match = take(code); match.hasMatch()) {
                word() += QChar(match.hasCaptured(1) ? match.captured(1).toUShort(nullptr, 16)
                                                     : match.captured(2).toUShort(nullptr, 8));
            } else {
                const QChar letter = take();
                const qsizetype control = QStringLiteral("nrt").indexOf(letter);
                word() += control < 0 ? letter : QStringLiteral("\n\r\t").at(control);
            }
        }
    }

    QString m_text;
    qsizetype m_position = 0;
    std::optional<QString> m_word;
    QList<QStringList> m_commands{QStringList()};
};

} // namespace

QList<QStringList> splitCommands(const QString& text) {
    static const QRegularExpression forCmd(R"(^[^'\n]*(\^"|\^\h*\n))");
    static const QRegularExpression caret(R"(\^(?:\h*\n(\n)?|(.)))");
    QString lines = text.trimmed().replace("\r\n", "\n");
    const bool windows = lines.contains(forCmd);
    return Splitter(windows ? lines.replace(caret, R"(\1\2)") : lines).run(windows);
}

} // namespace kneepoint
