#include "ui/control/run_control.h"

#include "core/catalog/catalog.h"
#include "core/common/background.h"
#include "core/experiment/hosts.h"
#include "core/experiment/schema.h"
#include "core/store/store.h"
#include "ui/control/run_session.h"
#include "ui/widgets/parts.h"

#include <QTemporaryDir>

namespace kneepoint::ui {
namespace {

/// Everything that the experiment would run. A command can be hidden in a variable, so those that it uses follow it.
QStringList codeIn(const Document& document) {
    QStringList lines;
    for (const QString& name : sectionNames()) {
        for (int index = isRepeated(name) ? 0 : -1; index < (isRepeated(name) ? document.count(name) : 0); ++index) {
            const KeyPath table{name, index};
            for (const Field& field : fieldsAt(document, table, builtInCatalog())) {
                if (const QString code = plainText(document.value(table.at(field.key)));
                    field.runsCode && !code.isEmpty()) {
                    lines << RunControl::tr("%1: %2").arg(field.label, code);
                }
            }
        }
    }
    QJsonObject variables = document.table({section::variables});
    variables[document.value({section::sweep, -1, "variable"}).toString()] =
        document.value({section::sweep, -1, "values"});
    for (qsizetype line = 0; line < lines.size(); ++line) {
        for (const QString& name : variables.keys()) {
            if (lines[line].contains("${" + name + '}')) {
                lines << name + " = " + plainText(variables.take(name));
            }
        }
    }
    return lines;
}

} // namespace

RunControl::RunControl(QString storePath, QWidget* window) : m_storePath(std::move(storePath)), m_window(window) {}

void RunControl::tryOnce(const RunRequest& request) {
    run(trialOf(request, builtInCatalog()));
}

void RunControl::run(const RunRequest& request) {
    if (m_busy) {
        return;
    }
    setBusy(true);
    struct Plan {
        QList<RunRequest> requests;
        QStringList remoteHosts{};
        QStringList unconfirmedHosts{};
    };
    const auto makePlan = [request, path = m_storePath] {
        Plan plan{expandSweep(request, builtInCatalog())};
        Store store(path);
        for (const RunRequest& each : std::as_const(plan.requests)) {
            const Experiment experiment = resolveOrThrow(each.inputs, builtInCatalog()).experiment;
            plan.remoteHosts += remoteHosts(experiment);
            plan.unconfirmedHosts += unconfirmedHosts(experiment, store);
        }
        plan.unconfirmedHosts.removeDuplicates();
        return plan;
    };
    const auto fail = [this](const QString& message) { refuse(message); };
    inBackground(
        this, makePlan,
        [this, request](const Plan& plan) {
            if (!confirmHosts(plan.unconfirmedHosts) || !confirmCode(request.inputs.document)) {
                return refuse(tr("No load was sent."));
            }
            const auto scratch = request.trial ? std::make_shared<QTemporaryDir>() : nullptr;
            const QString used = scratch ? scratch->filePath("trial.db") : m_storePath;
            runInBackground(
                this,
                [hosts = plan.remoteHosts, paths = QStringList{m_storePath, used}] {
                    for (const QString& host : hosts) {
                        std::ranges::for_each(paths, [&](const QString& path) { Store(path).confirmHost(host); });
                    }
                },
                [this, plan, scratch, used](const std::optional<QString>& failure) {
                    failure ? refuse(*failure) : launch(plan.requests, used, scratch);
                });
        },
        fail);
}

bool RunControl::confirmHosts(const QStringList& hosts) {
    return hosts.isEmpty() ||
           confirm(m_window, tr("Send load to %1?").arg(hosts.join(", ")),
                   tr("This is not your own machine, and a load test can disturb its users. Go on only if you are "
                      "allowed to. You are asked once for each host."),
                   tr("Send load"));
}

bool RunControl::confirmCode(const Document& document) {
    const QString listed = codeIn(document).join('\n');
    if (!listed.isEmpty() && !m_confirmedCode.contains(listed) &&
        !confirm(m_window, tr("Run these commands and scripts?"), listed, tr("Run them"))) {
        return false;
    }
    m_confirmedCode << listed;
    return true;
}

/// Starts the request after those that are `done`. `kept` lives for as long as the session does.
void RunControl::launch(const QList<RunRequest>& requests, const QString& storePath, const std::shared_ptr<void>& kept,
                        const QList<qint64>& done) {
    if (m_stopAsked) {
        return setBusy(false);
    }
    const bool trial = requests.first().trial;
    m_session = new RunSession(requests[done.size()], storePath, this);
    if (!trial) {
        emit runStarting(m_session->runner());
    }
    const auto transcript = std::make_shared<QList<TraceEntry>>();
    connect(m_session->runner(), &Runner::traced, m_session,
            [transcript](const TraceEntry& entry) { transcript->append(entry); });
    connect(m_session->runner(), &Runner::finished, m_session, [=, this](const RunRecord& run) {
        std::exchange(m_session, nullptr)->deleteLater();
        const QList<qint64> ids = done + QList{run.id};
        const bool goesOn = run.status != RunStatus::Failed && !m_stopAsked;
        if (goesOn && ids.size() < requests.size()) {
            return launch(requests, storePath, kept, ids);
        }
        setBusy(false);
        if (trial) {
            emit trialEnded(judgeTrial(run, *transcript));
        } else if (goesOn && ids.size() > 1) {
            emit sweepEnded(ids);
        }
    });
    m_session->start();
}

void RunControl::stop() {
    m_stopAsked = true;
    if (m_session != nullptr) {
        m_session->stop();
    }
}

void RunControl::refuse(const QString& message) {
    setBusy(false);
    emit refused(message);
}

void RunControl::setBusy(bool busy) {
    m_busy = busy;
    m_stopAsked = false;
    emit busyChanged(busy);
}

} // namespace kneepoint::ui
