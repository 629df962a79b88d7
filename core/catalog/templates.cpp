#include "core/catalog/templates.h"

#include "core/common/files.h"
#include "core/common/text.h"

namespace kneepoint {

Document Template::document() const {
    return Document::parse(readTextFile(":/templates/" + file, mebibyte));
}

const QList<Template>& templates() {
    static const QList<Template> all{
        {"demo-relay.toml", Text::tr("Media relay demo"), Text::tr("Growing rooms of RTP through the bundled relay.")},
        {"demo-api.toml", Text::tr("HTTP API demo"), Text::tr("A rising request rate against the bundled API.")},
        {"http-connections.toml", Text::tr("HTTP by connections"),
         Text::tr("Where does more concurrency stop paying?")},
        {"http-search.toml", Text::tr("HTTP capacity search"),
         Text::tr("The highest rate that keeps within your limits.")}};
    return all;
}

} // namespace kneepoint
