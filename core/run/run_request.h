#pragma once

#include "core/experiment/resolve.h"
#include "core/experiment/run_record.h"

namespace kneepoint {

class Store;

struct RunRequest {
    ExperimentInputs inputs{};
    QString label{};
    /// The run to which reruns of its untrusted stages are added; zero for a new run.
    qint64 rerunOf = 0;
    /// Workers do everything once and tell of it.
    bool trial = false;
};

/// Asks for the run's untrusted stages again, from its stored experiment. Throws InputError if that cannot be done.
RunRequest rerunRequest(const RunRecord& run);

/// Throws InputError unless `host` is the kind of machine that the run was made on.
void requireSameHost(const RunRecord& run, const QJsonObject& host);

/// Throws InputError unless the experiment takes the same variables from the environment as the run did. Their values
/// are never stored, so they cannot be compared.
void requireSameEnvironment(const RunRecord& run, const Experiment& experiment);

/// The experiment, if it is valid. Throws InputError with every problem otherwise.
Resolution resolveOrThrow(const ExperimentInputs& inputs, const Catalog& catalog);

/// The request itself, or for a sweep one for each value. Throws InputError if any of them is not valid.
QList<RunRequest> expandSweep(const RunRequest& request, const Catalog& catalog);

/// The hosts that the user must confirm before the experiment may load them.
QStringList unconfirmedHosts(const Experiment& experiment, Store& store);

/// A new run's record, with all that is needed to tell later what was run and where.
RunRecord describeRun(const RunRequest& request, const Resolution& resolution, const Catalog& catalog);

} // namespace kneepoint
