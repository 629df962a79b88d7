#pragma once

#include "core/experiment/document.h"
#include "core/experiment/experiment.h"

namespace kneepoint {

/// A first experiment for an address as a person types it: rising load until it degrades, with a probe for the
/// server if that runs on this machine. Throws InputError.
Document experimentForAddress(const QString& typed);

/// The same as a journey, whose first step is that address. Also throws InputError for a socket's.
Document journeyForAddress(const QString& typed);

/// The address's port, if a server of this user listens on it on this machine.
std::optional<int> localPortOf(const QString& address);

/// A warning if the only probe watches another port than the only workload loads, as after its address was changed.
/// Behind a proxy that is as it should be, so only the designer asks.
Problems probeBesideTheLoad(const Experiment& experiment);

/// For an edit of the first workload's address: a probe that watched its old port on this machine takes the new one.
void followPortOfLoad(const Document& before, Document& after);

/// Makes an `http` workload a journey whose first step is its request.
void turnIntoJourney(Document& document, const KeyPath& place);

} // namespace kneepoint
