#include "ui/design/recording_dialog.h"

#include "core/common/background.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QListWidget>
#include <QPlainTextEdit>

namespace kneepoint::ui {

RecordingDialog::RecordingDialog(QStringList taken, QWidget* parent)
    : QDialog(parent), m_taken(std::move(taken)), m_command(new QPlainTextEdit),
      m_adds(new QCheckBox(tr("Add it to the open experiment"))),
      m_problem(new Label({}, Role::Error, "recordingProblem")) {
    setWindowTitle(tr("From curl or HAR"));
    m_command->setObjectName("curl");
    m_command->setAccessibleName(tr("curl command"));
    m_command->setPlaceholderText(
        QStringLiteral("curl 'http://127.0.0.1:8080/api/orders' -H 'Accept: application/json'"));
    m_command->setFont(fixedFont());
    m_command->setTabChangesFocus(true);
    m_adds->setObjectName("addsToExperiment");
    QPushButton* har = button(tr("Open a HAR file…"), "openHar");
    QPushButton* cancel = button(tr("Cancel"), "cancelRecording");
    QPushButton* use = button(tr("Use the command"), "useCommand", Role::Primary);
    use->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(
        new Label(tr("In the browser's network panel, choose “Copy as cURL” and paste it here, or save a whole visit "
                     "as a HAR file. Credentials become environment variables and are never saved."),
                  Role::Muted));
    layout->addWidget(m_command, 1);
    layout->addWidget(m_problem);
    layout->addWidget(m_adds);
    layout->addLayout(row({har, nullptr, cancel, use}));
    resize(680, 400);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(use, &QPushButton::clicked, this, [this] { read([text = m_command->toPlainText()] { return text; }); });
    connect(har, &QPushButton::clicked, this, [this] {
        if (const QString path = chooseFile(this, tr("Open a HAR file"), tr("HAR files (*.har *.json)"));
            !path.isEmpty()) {
            read([path] { return readRecordingFile(path); });
        }
    });
}

bool RecordingDialog::addsToExperiment() const {
    return m_adds->isChecked();
}

QStringList RecordingDialog::askForHosts(const QMap<QString, bool>& hosts) {
    FormDialog dialog(tr("Hosts of the recording"), tr("Keep these"), this);
    QListWidget* list = dialog.add(tr("Send load to"), "recordedHosts", new QListWidget);
    for (const auto& [host, kept] : hosts.asKeyValueRange()) {
        list->addItem(host);
        list->item(list->count() - 1)->setCheckState(kept ? Qt::Checked : Qt::Unchecked);
    }
    QStringList chosen;
    for (int index = dialog.exec() == QDialog::Accepted ? 0 : list->count(); index < list->count(); ++index) {
        if (list->item(index)->checkState() == Qt::Checked) {
            chosen << list->item(index)->text();
        }
    }
    return chosen;
}

void RecordingDialog::read(const std::function<QString()>& source, const QStringList& hosts) {
    inBackground(
        this, [source, hosts, taken = m_taken] { return draftWorkload(source(), taken, hosts); },
        [this, source, hosts](const Draft& draft) {
            if (hosts.isEmpty() && draft.hosts.size() > 1) {
                if (const QStringList chosen = askForHosts(draft.hosts); !chosen.isEmpty()) {
                    read(source, chosen);
                }
                return;
            }
            m_draft = draft;
            accept();
        },
        [this](const QString& message) { m_problem->say(message); });
}

} // namespace kneepoint::ui
