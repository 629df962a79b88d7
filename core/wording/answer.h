#pragma once

#include "core/common/phrase.h"

namespace kneepoint {

/// One short sentence, and the reasons and caveats that follow it.
struct Answer {
    Phrase headline{};
    Phrase detail{};

    [[nodiscard]] Phrase whole() const { return join({headline, detail}, " "); }
};

} // namespace kneepoint
