#pragma once

#include "core/experiment/document.h"
#include "core/experiment/experiment.h"

namespace kneepoint {

/// Where the bundled demo server listens. The defaults stand in for it until it has started.
struct DemoEndpoints {
    QString http = QStringLiteral("http://127.0.0.1:1");
    QString relay = QStringLiteral("127.0.0.1:1");
    qint64 pid = 1;
};

/// Everything from which an experiment is resolved.
struct ExperimentInputs {
    Document document{};
    QList<Override> overrides{};
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    DemoEndpoints demo{};
};

struct Resolution {
    /// Fit to run only when there are no problems; otherwise it holds whatever could be read.
    Experiment experiment;
    Problems problems;
    Problems warnings;
};

/// Finds every problem in one pass.
Resolution resolve(const ExperimentInputs& inputs, const Catalog& catalog);

/// One line a problem, as "file:line: message".
QString describe(const Problems& problems, const QString& path);

} // namespace kneepoint
