#include "core/load/http/http_kind.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/load/arrivals.h"
#include "core/load/http/http_fields.h"
#include "core/load/http/http_plan.h"
#include "core/load/http/http_workload.h"
#include "core/load/route.h"
#include "core/load/values/value_source.h"

namespace kneepoint {
namespace {

void check(const Settings& settings, Objections& require) {
    const HttpPlan plan(settings);
    plan.request.check({"http", "https"}, require);
    require(!plan.request.isLink(), "url",
            Text::tr("the host in `url` must be written out, so that it can be confirmed before any load"));
    Route(settings).check(plan.hosts, require);
    require(!plan.byRate || plan.thinkTime == 0ms, "think_time",
            Text::tr("`think_time` has no meaning with mode = \"rate\"; remove one of them"));
    require(plan.byRate || settings.text("arrivals") == u"even", "arrivals",
            Text::tr("`arrivals` needs mode = \"rate\""));
    const ValueSource source(settings, plan.keys);
}

WorkloadTraits traits(const Settings& settings) {
    const HttpPlan plan(settings);
    return {.levelUnit = plan.byRate ? LevelUnit::Rate : LevelUnit::Connections,
            .workUnit = WorkUnit::Requests,
            .highestLevel = plan.byRate ? highestLevel : mostHttpConnections,
            .hosts = Route(settings).machinesBehind(plan.hosts),
            .longestDrain = plan.timeout,
            .thinkTime = plan.thinkTime,
            .families = Family::Requests,
            .warnings = plan.warnings,
            .arrivesAtRandom = arrivesAtRandom(settings)};
}

} // namespace

WorkloadKind httpKind() {
    const QJsonObject oneRequest{{"mode", "rate"}, {"think_time", QJsonValue()}, {"arrivals", QJsonValue()}};
    return {{"http", Text::tr("HTTP requests"), httpFields() + routeFields() + Fields{dataField()}, checkWith(check),
             traits, oneRequest},
            makeHttpWorkload};
}

} // namespace kneepoint
