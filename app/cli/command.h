#pragma once

#include <QCommandLineParser>
#include <QJsonValue>

#include <functional>

namespace kneepoint::cli {

/// One command's arguments, and where its output goes.
class Invocation {
public:
    explicit Invocation(const QCommandLineParser& parser) : m_parser(parser) {}

    [[nodiscard]] QStringList operands() const { return m_parser.positionalArguments(); }
    [[nodiscard]] bool has(const QString& option) const { return m_parser.isSet(option); }
    [[nodiscard]] QString value(const QString& option) const { return m_parser.value(option); }
    [[nodiscard]] QStringList values(const QString& option) const { return m_parser.values(option); }
    [[nodiscard]] QString storePath() const;

    /// Prints `json` under `--json`, and `text` otherwise.
    void print(const QJsonValue& json, const QString& text) const;

private:
    const QCommandLineParser& m_parser;
};

struct Command {
    QString name;
    /// As shown in the usage line.
    QString operands;
    qsizetype fewestOperands;
    qsizetype mostOperands;
    QString summary;
    QList<QCommandLineOption> options;
    /// Returns the exit status, or throws Error.
    std::function<int(const Invocation&)> perform;
};

const QList<Command>& commands();

/// `arguments` are those after the command's name. Returns the exit status.
int perform(const Command& command, const QStringList& arguments);

QString overview();
/// The commands and flags that may follow the words typed so far, a line each, for a shell's completion.
QString completions(const QStringList& words);

/// These throw Error if standard output does not take it all, unless that is a pipe whose reader has left.
void writeOut(const QByteArray& bytes);
void printOut(const QString& text);
/// Prints a program's last text. Returns `status`, or else says why it could not print and returns the status for that.
int printAndFinish(const QString& text, int status);
void printError(const QString& line);

/// Each text on a line of its own, after a blank one; nothing if all are empty.
QString section(QStringList texts, const QString& bullet = {});

} // namespace kneepoint::cli
