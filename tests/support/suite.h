#pragma once

#include "core/common/error.h"

#include <QTest>

#include <cmath>
#include <functional>
#include <memory>

namespace kneepoint::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;
bool registerSuite(const QString& name, SuiteFactory create);

/// Runs every suite, or the one named by the first argument; the other arguments go to QtTest.
int runSuites();

/// The message of the Error that `action` throws, or "no error".
QString errorOf(const std::function<void()>& action);

QString dataFile(const QString& name);

} // namespace kneepoint::test

#define KNEEPOINT_SUITE(Suite)                                                                                         \
    const bool registered##Suite = kneepoint::test::registerSuite(#Suite, [] { return std::make_unique<Suite>(); })

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double got = (actual);                                                                                   \
        const double wanted = (expected);                                                                              \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                                \
                 qPrintable(QStringLiteral(#actual " is %1, not %2").arg(got).arg(wanted)));                           \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const auto whole = QString(text);                                                                              \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
