#pragma once

#include <QString>

#include <stdexcept>

namespace kneepoint {

/// A failure with a message written for the user.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    [[nodiscard]] QString message() const { return QString::fromUtf8(what()); }
};

/// The user's file, flag or choice is at fault, rather than the machine.
class InputError : public Error {
public:
    using Error::Error;
};

enum ExitStatus { ExitDone = 0, ExitGateFailed = 1, ExitBadInput = 2, ExitNotCarriedOut = 3 };

inline ExitStatus exitStatusFor(const std::exception& error) {
    return dynamic_cast<const InputError*>(&error) != nullptr ? ExitBadInput : ExitNotCarriedOut;
}

} // namespace kneepoint
