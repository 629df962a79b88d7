#pragma once

#include "core/experiment/experiment.h"

#include <QProcess>

namespace kneepoint {

/// Makes the process run one of the experiment's shell commands, in its folder and with its values.
inline void setShellCommand(QProcess& process, const QString& command, const Experiment& experiment,
                            const QMap<QString, QString>& context = {}) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto* values : {&experiment.shellEnvironment, &context}) {
        for (const auto& [name, value] : values->asKeyValueRange()) {
            environment.insert(name, value);
        }
    }
    process.setProgram("/bin/sh");
    process.setArguments({"-c", command});
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(experiment.directory);
}

} // namespace kneepoint
