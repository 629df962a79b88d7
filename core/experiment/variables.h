#pragma once

#include "core/common/error.h"

#include <QJsonObject>
#include <QMap>
#include <QProcessEnvironment>
#include <QSet>

namespace kneepoint {

class UnsetVariable : public InputError {
public:
    explicit UnsetVariable(const QString& name);

    QString name;
};

/// Substitutes `${name}`, `${env:NAME}` and `${env:NAME:-default}`. `$${` stands for a literal `${`.
class Variables {
public:
    struct Expansion {
        QString text;
        /// Part of the text came from the environment, so it may be a secret.
        bool secret = false;
    };

    Variables(QJsonObject definitions, const QProcessEnvironment& environment);

    /// Throws InputError, which never quotes a substituted value.
    Expansion expand(const QString& text);

    /// Turns references into shell variables, whose values `shellEnvironment()` then holds. A value is thus never
    /// read as shell syntax and never shows in a process list.
    QString expandForShell(const QString& command);
    [[nodiscard]] const QMap<QString, QString>& shellEnvironment() const { return m_shellEnvironment; }

    /// The environment variables read so far, with their values.
    [[nodiscard]] const QMap<QString, QString>& environmentUsed() const { return m_environmentUsed; }

private:
    Expansion lookUp(const QString& reference);
    Expansion lookUpEnvironment(const QString& reference);

    QJsonObject m_definitions;
    QProcessEnvironment m_environment;
    qsizetype m_totalLength = 0;
    QMap<QString, Expansion> m_expanded;
    QSet<QString> m_expanding;
    QMap<QString, QString> m_environmentUsed;
    QMap<QString, QString> m_shellEnvironment;
};

/// The names in the text's `${env:NAME}`, without those that have a default.
QStringList environmentVariablesIn(const QString& text);

/// A scalar as text, or a list as its items between commas.
QString plainText(const QJsonValue& value);

/// Takes values that came from the environment out of text that will be stored or shown.
class Redactor {
public:
    Redactor() = default;
    explicit Redactor(const QMap<QString, QString>& secretsByName);
    [[nodiscard]] QString operator()(QString text) const;

private:
    QList<std::pair<QString, QString>> m_replacements;
};

} // namespace kneepoint
