#include "tests/support/workspace.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/common/procfs.h"
#include "tests/support/disturbance.h"

#include <QCoreApplication>
#include <QTest>

namespace kneepoint::test {

Exit finish(QProcess& process) {
    process.waitForFinished(static_cast<int>(Millis(3min).count()));
    const QByteArray out = process.readAllStandardOutput();
    const bool exited = process.state() == QProcess::NotRunning && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, out, process.readAllStandardError(),
            QJsonValue::fromVariant(QJsonDocument::fromJson(out).toVariant())};
}

void waitUntil(const std::function<bool()>& holds) {
    for (const Instant deadline = Clock::now() + 1min; !holds(); QTest::qWait(20)) {
        if (Clock::now() > deadline) {
            throw Error("What the test waited for did not happen.");
        }
    }
}

QString programPath(const QString& name) {
    return QCoreApplication::applicationDirPath() + '/' + name;
}

QString Workspace::write(const QString& name, const QByteArray& content) const {
    writeFile(path(name), content);
    return path(name);
}

QString Workspace::script(const QString& name, const QString& body) const {
    QFile::setPermissions(write(name, "#!/bin/sh\n" + body.toUtf8() + '\n'),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path(name);
}

QString Workspace::read(const QString& name) const {
    return QFile::exists(path(name)) ? readFile(path(name), 256 * mebibyte) : QByteArray();
}

std::unique_ptr<ChildProcess> Workspace::start(const QStringList& arguments) const {
    auto process = std::make_unique<ChildProcess>();
    QProcessEnvironment variables = environment;
    variables.insert("KNEEPOINT_DB", store());
    process->setProcessEnvironment(variables);
    process->setWorkingDirectory(m_directory.path());
    process->start(programPath("kneepoint"), arguments);
    process->waitForStarted();
    return process;
}

Exit Workspace::command(const QStringList& arguments) const {
    return finish(*start(arguments));
}

std::unique_ptr<ChildProcess> Workspace::startRun(const QString& toml, const QStringList& arguments) const {
    return start(QStringList{"run", write("experiment.toml", "name = 'test'\n" + toml.toUtf8()), "--json"} + arguments);
}

Exit Workspace::run(const QString& toml, const QStringList& arguments) const {
    return finish(*startRun(toml, arguments));
}

Exit Workspace::runUndisturbed(const QString& toml) const {
    Exit exit;
    const QString failure = retryIfDisturbed([&] {
        exit = run(toml);
        QStringList distrust;
        for (const QJsonValue stage : exit.json["stages"].toArray()) {
            distrust << distrustOf(stage);
        }
        distrust.removeAll(QString());
        return distrust.join("; ");
    });
    if (!failure.isEmpty()) {
        QTest::qFail(qPrintable(failure), __FILE__, __LINE__);
    }
    return exit;
}

QString distrustOf(const QJsonValue& stage) {
    return stage["verdict"] == "invalid" ? QString::fromUtf8(jsonText(stage["doubts"])) : QString();
}

QStringList warningsOf(const QJsonValue& run) {
    QStringList warnings = run["warnings"].toVariant().toStringList();
    warnings.removeIf([](const QString& warning) { return warning.contains("is busy before any load"); });
    return warnings;
}

PrivateDesktop::PrivateDesktop() {
    qputenv("XDG_CONFIG_HOME", m_home.path().toUtf8());
    qputenv("XDG_DATA_HOME", m_home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", m_home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
}

void wrapWorker(Workspace& work, const QString& before) {
    work.environment.insert("KNEEPOINT_WORKER",
                            work.script("worker", before + "\nexec '" + programPath("kneepoint-worker") + "'"));
}

bool isAlive(const QString& pid) {
    const QByteArray status = procfs::read("/proc/" + pid.trimmed() + "/status");
    return !status.isEmpty() && !status.contains("State:\tZ");
}

void awaitProgress(QProcess& run, const QByteArray& text) {
    QByteArray said;
    waitUntil([&] { return (said += run.readAllStandardError()).contains(text); });
}

} // namespace kneepoint::test
