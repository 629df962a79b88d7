#pragma once

#include <QByteArrayList>
#include <QString>

#include <functional>

namespace kneepoint::test {

/// One of our own parsers, with inputs that it accepts.
struct Parser {
    QString name;
    QByteArrayList samples;
    /// May throw Error, which is a refusal. Any other exception is a fault, and so is a crash.
    std::function<void(const QByteArray&)> read;

    /// False if it refused.
    [[nodiscard]] bool accepts(const QByteArray& input) const;
};

/// For the seeded mutations of the unit tests, and for libFuzzer.
const QList<Parser>& parsers();

} // namespace kneepoint::test
