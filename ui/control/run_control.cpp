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

RunControl::RunControl(QString storePath, QWidget* window) : m_storePath(std::move(storePath)), m_window(window) {}

void RunControl::tryOnce(const RunRequest& request) {
    prepare(trialOf(request, builtInCatalog()), Purpose::Trial);
}

void RunControl::prepare(const RunRequest& request, Purpose purpose) {
    if (m_busy) {
        return;
    }
    setBusy(true);
    struct Hosts {
        QStringList remote;
        QStringList unconfirmed;
    };
    const auto findHosts = [request, path = m_storePath] {
        const Experiment experiment = resolveOrThrow(request.inputs, builtInCatalog()).experiment;
        Store store(path);
        return Hosts{remoteHosts(experiment), unconfirmedHosts(experiment, store)};
    };
    const auto fail = [this](const QString& message) { refuse(message); };
    inBackground(
        this, findHosts,
        [this, request, purpose](const Hosts& hosts) {
            if (!confirmHosts(hosts.unconfirmed) || !confirmHooks(request.inputs.document)) {
                return refuse(tr("No load was sent."));
            }
            const auto scratch = purpose == Purpose::Trial ? std::make_shared<QTemporaryDir>() : nullptr;
            const QString used = scratch ? scratch->filePath("trial.db") : m_storePath;
            runInBackground(
                this,
                [hosts, paths = QStringList{m_storePath, used}] {
                    for (const QString& host : hosts.remote) {
                        std::ranges::for_each(paths, [&](const QString& path) { Store(path).confirmHost(host); });
                    }
                },
                [this, request, purpose, scratch, used](const std::optional<QString>& failure) {
                    failure ? refuse(*failure) : launch(request, used, purpose, scratch);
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

bool RunControl::confirmHooks(const Document& document) {
    QStringList commands;
    for (const Field& field : fieldsAt(document, {section::hooks}, builtInCatalog())) {
        const QString command = document.value({section::hooks, -1, field.key}).toString();
        if (field.type == FieldType::Command && !command.isEmpty()) {
            commands << tr("%1: %2").arg(field.label, command);
        }
    }
    for (int index = 0; index < document.count(section::workload); ++index) {
        const Place workload{section::workload, index};
        for (const Field& field : fieldsAt(document, workload, builtInCatalog())) {
            if (field.runsCode) {
                commands << tr("%1: %2").arg(field.label, plainText(document.value(workload.at(field.key))));
            }
        }
    }
    const QString listed = commands.join('\n');
    if (!commands.isEmpty() && !m_confirmedHooks.contains(listed) &&
        !confirm(m_window, tr("Run these commands and scripts?"), listed, tr("Run them"))) {
        return false;
    }
    m_confirmedHooks << listed;
    return true;
}

/// `kept` lives for as long as the session does.
void RunControl::launch(const RunRequest& request, const QString& storePath, Purpose purpose,
                        const std::shared_ptr<void>& kept) {
    if (m_stopAsked) {
        return setBusy(false);
    }
    m_session = new RunSession(request, storePath, this);
    if (purpose == Purpose::Run) {
        emit runStarting(m_session->runner());
    }
    const auto transcript = std::make_shared<QList<TraceEntry>>();
    connect(m_session->runner(), &Runner::traced, m_session,
            [transcript](const TraceEntry& entry) { transcript->append(entry); });
    connect(m_session->runner(), &Runner::finished, m_session, [this, purpose, kept, transcript](const RunRecord& run) {
        std::exchange(m_session, nullptr)->deleteLater();
        setBusy(false);
        if (purpose == Purpose::Trial) {
            emit trialEnded(judgeTrial(run, *transcript));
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
