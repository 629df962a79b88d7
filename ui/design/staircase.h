#pragma once

#include "ui/charts/chart_content.h"

namespace kneepoint {
struct Experiment;
}

namespace kneepoint::ui {

/// The planned load against time, with its total length in the title.
ChartContent staircaseOf(const Experiment& experiment);

} // namespace kneepoint::ui
