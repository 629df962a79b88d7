#include "core/experiment/site.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QRegularExpression>

namespace kneepoint {

Site Site::parse(const QString& text) {
    // Neither the user nor the host may start with a dash, which `ssh` would take for an option.
    static const QRegularExpression host(R"(^([\w.+][\w.+@-]*@)?([\w\[][\w.%:\[\]-]*)$)");
    static const QRegularExpression dnsLabel("^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$");
    const QString scheme = text.section(':', 0, 0).trimmed().toLower();
    QString name = text.section(':', 1).trimmed();
    if (name.startsWith("//")) {
        name.remove(0, 2);
    }
    if (scheme == u"local" && name.isEmpty()) {
        return {};
    }
    if (scheme == u"ssh" && host.match(name).hasMatch()) {
        return {Kind::Ssh, name};
    }
    if ((scheme == u"kubernetes" || scheme == u"k8s") && dnsLabel.match(name.toLower()).hasMatch()) {
        return {Kind::Kubernetes, name.toLower()};
    }
    throw InputError(Text::tr("`%1` is no place to run; write ssh:HOST, kubernetes:NAMESPACE or local")
                         .arg(text.simplified().left(60)));
}

QString Site::text() const {
    return isLocal() ? QStringLiteral("local") : QString((kind == Kind::Ssh ? "ssh:" : "kubernetes:") + name);
}

} // namespace kneepoint
