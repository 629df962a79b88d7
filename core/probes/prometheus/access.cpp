#include "core/probes/prometheus/access.h"

#include "core/common/files.h"
#include "core/common/text.h"
#include "core/experiment/tls_fields.h"
namespace kneepoint::prometheus {

Fields accessFields() {
    return Fields{{.key = "username", .label = Text::tr("User name"), .advanced = true},
                  {.key = "password",
                   .label = Text::tr("Password"),
                   .example = "${env:METRICS_PASSWORD}",
                   .advanced = true},
                  {.key = "headers",
                   .type = FieldType::TextMap,
                   .label = Text::tr("Headers"),
                   .example = "Authorization: Bearer ${env:METRICS_TOKEN}",
                   .advanced = true}} +
           tlsFields();
}

HttpGet::Options accessOptions(const Settings& settings, Millis timeout) {
    return {.username = settings.text("username"),
            .password = settings.text("password"),
            .headers = settings.textMap("headers"),
            .verifyTls = settings.flag("verify_tls"),
            .caFile = settings.text("ca_file"),
            .timeout = timeout,
            .largestReply = 16 * mebibyte,
            .followsRedirects = true};
}

} // namespace kneepoint::prometheus
