#pragma once

#include "core/common/text.h"
#include "core/experiment/field.h"

namespace kneepoint {

/// `verify_tls` and `ca_file`, for every kind that may speak TLS.
inline Fields tlsFields() {
    return {{.key = "verify_tls",
             .type = FieldType::Boolean,
             .label = Text::tr("Verify the certificate"),
             .fallback = true,
             .advanced = true},
            {.key = "ca_file",
             .type = FieldType::File,
             .label = Text::tr("CA file"),
             .help = Text::tr("PEM certificates to trust instead of the system's."),
             .example = "ca.pem",
             .advanced = true}};
}

} // namespace kneepoint
