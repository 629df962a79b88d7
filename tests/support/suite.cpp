#include "tests/support/suite.h"

#include "core/common/program.h"

#include <QCoreApplication>
#include <QMap>

namespace kneepoint::test {
namespace {

QMap<QString, SuiteFactory>& suites() {
    static QMap<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const QString& name, SuiteFactory create) {
    suites()[name] = std::move(create);
    return true;
}

int runSuites() {
    initialiseProgram();
    QStringList arguments = QCoreApplication::arguments();
    const QStringList names =
        suites().contains(arguments.value(1)) ? QStringList{arguments.takeAt(1)} : suites().keys();
    int failures = 0;
    for (const QString& name : names) {
        failures += QTest::qExec(suites()[name]().get(), arguments);
    }
    return failures == 0 && !names.isEmpty() ? 0 : 1;
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return "no error";
}

QString dataFile(const QString& name) {
    return QStringLiteral(KNEEPOINT_TEST_DATA "/") + name;
}

} // namespace kneepoint::test
