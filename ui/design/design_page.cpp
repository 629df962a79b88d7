#include "ui/design/design_page.h"

#include "core/catalog/catalog.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/experiment/toml_writer.h"
#include "ui/charts/chart.h"
#include "ui/design/experiment_form.h"
#include "ui/design/recording_dialog.h"
#include "ui/design/staircase.h"
#include "ui/design/transcript_view.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabWidget>

namespace kneepoint::ui {

DesignPage::DesignPage()
    : m_form(new ExperimentForm(m_document)), m_text(new QPlainTextEdit), m_transcript(new TranscriptView),
      m_tabs(new QTabWidget), m_staircase(new Chart("staircase")),
      m_title(new Label({}, Role::Conclusion, "designTitle")), m_problems(new Label({}, Role::Error, "designProblems")),
      m_message(new Label({}, Role::Note, "designMessage")), m_label(new QLineEdit),
      m_try(button(tr("Try once"), "try")), m_run(button(tr("Run"), "run", Role::Primary)) {
    m_text->setObjectName("toml");
    m_text->setAccessibleName(tr("Experiment file"));
    m_text->setFont(fixedFont());
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setTabChangesFocus(true);
    setRole(m_text, Role::Bare);

    auto* side = new QWidget;
    auto* sideLayout = new QVBoxLayout(side);
    sideLayout->setContentsMargins({});
    sideLayout->setSpacing(8);
    sideLayout->addWidget(new Card({}, m_staircase), 2);
    sideLayout->addWidget(m_problems);
    sideLayout->addWidget(m_message);
    m_tabs->addTab(m_text, tr("Experiment file"));
    m_tabs->addTab(m_transcript, tr("Trial"));
    sideLayout->addWidget(new Card({}, m_tabs), 4);
    QVBoxLayout* layout = pageLayout(this);
    layout->addLayout(makeToolbar());
    layout->addWidget(split(Qt::Horizontal, {{m_form, 1}, {side, 1}}), 1);

    m_typing.setSingleShot(true);
    m_typing.setInterval(400ms);
    connect(&m_typing, &QTimer::timeout, this, &DesignPage::readText);
    connect(m_text, &QPlainTextEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_form, &ExperimentForm::edited, this, &DesignPage::onFormEdited);
}

QLayout* DesignPage::makeToolbar() {
    QPushButton* open = button(tr("Open…"), "open");
    QPushButton* recording = button(tr("From curl or HAR…"), "recording");
    QPushButton* save = button(tr("Save"), "save");
    QPushButton* saveAs = button(tr("Save as…"), "saveAs");
    open->setShortcut(QKeySequence::Open);
    save->setShortcut(QKeySequence::Save);
    m_run->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_try->setToolTip(tr("Does everything once, shows each request and reply, and stores nothing."));
    m_label->setObjectName("label");
    m_label->setPlaceholderText(tr("Label for this run"));
    m_label->setFixedWidth(170);
    connect(open, &QPushButton::clicked, this, &DesignPage::chooseAndOpen);
    connect(recording, &QPushButton::clicked, this, &DesignPage::draftFromRecording);
    connect(save, &QPushButton::clicked, this, [this] { this->save(m_document.path().isEmpty()); });
    connect(saveAs, &QPushButton::clicked, this, [this] { this->save(true); });
    for (const auto& [source, signal] :
         {std::pair{m_run, &DesignPage::runRequested}, {m_try, &DesignPage::trialRequested}}) {
        connect(source, &QPushButton::clicked, this, [this, signal = signal] {
            const RunRequest asked = request();
            if (m_valid) {
                emit(this->*signal)(asked);
            }
        });
    }
    return pageHeader({m_title}, {open, recording, save, saveAs, m_try, m_label, m_run});
}

bool DesignPage::mayDiscard() {
    return m_text->toPlainText() == m_savedText ||
           confirm(this, tr("Discard your changes?"), tr("The experiment has changes that are not saved."),
                   tr("Discard"));
}

bool DesignPage::edit(const QString& toml, const QString& path) {
    if (!mayDiscard()) {
        return false;
    }
    m_document = Document::parse({}, path);
    m_form->rebuild();
    m_text->setPlainText(toml);
    m_savedText = m_text->toPlainText();
    m_commentsDropped = false;
    m_label->clear();
    m_transcript->clear();
    m_tabs->setCurrentWidget(m_text);
    readText();
    return true;
}

bool DesignPage::open(const QString& path) {
    try {
        const QString absolute = QFileInfo(path).absoluteFilePath();
        if (!edit(readTextFile(path, mebibyte), absolute)) {
            return false;
        }
        emit fileUsed(absolute);
    } catch (const Error& error) {
        showMessage(error.message(), false);
    }
    return true;
}

void DesignPage::chooseAndOpen() {
    if (const QString path = chooseFile(this, tr("Open an experiment"), tr("Experiments (*.toml)")); !path.isEmpty()) {
        open(path);
    }
}

bool DesignPage::draftFromRecording() {
    RecordingDialog dialog(m_environment.keys(), this);
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    Draft draft = dialog.draft();
    for (const auto& [name, value] : draft.environment.asKeyValueRange()) {
        m_environment.insert(name, value);
    }
    if (dialog.addsToExperiment() && m_form->isEnabled()) {
        m_document.setTable({section::workload, m_document.count(section::workload)}, draft.workload);
        m_form->rebuild();
        onFormEdited();
    } else if (edit(toToml(draft.experiment(), builtInCatalog()), {})) {
        m_savedText.clear();
        updateButtons();
    } else {
        return false;
    }
    if (!draft.environment.isEmpty()) {
        draft.notes << tr("The credentials are kept until the window closes, and never saved. To run it later, set %1.")
                           .arg(draft.environment.keys().join(", "));
    }
    showMessage(draft.notes.join('\n'), true);
    return true;
}

void DesignPage::showTrial(const TrialOutcome& outcome) {
    showMessage(outcome.summary, outcome.worked);
    m_transcript->setTranscript(outcome.transcript);
    if (!outcome.transcript.isEmpty()) {
        m_tabs->setCurrentWidget(m_transcript);
    }
}

void DesignPage::readText() {
    m_typing.stop();
    try {
        m_document = Document::parse(m_text->toPlainText(), m_document.path());
        m_form->setEnabled(true);
        m_form->rebuild();
        validate();
    } catch (const InputError& error) {
        // An edit in the forms would replace the text that is being mended.
        m_form->setEnabled(false);
        m_problems->say(error.message(), Role::Error);
        m_valid = false;
        updateButtons();
    }
}

void DesignPage::onFormEdited() {
    const QString toml = toToml(m_document, builtInCatalog());
    if (m_document.text().isEmpty() && toml != m_text->toPlainText()) {
        m_commentsDropped = m_commentsDropped || hasComments(m_text->toPlainText());
        const int scrolled = m_text->verticalScrollBar()->value();
        // Through a cursor, so that Undo in the text brings the old text back.
        QTextCursor whole(m_text->document());
        whole.select(QTextCursor::Document);
        whole.insertText(toml);
        m_text->verticalScrollBar()->setValue(scrolled);
        m_typing.stop();
        m_document = Document::parse(toml, m_document.path());
    }
    validate();
}

void DesignPage::validate() {
    const Resolution resolution = resolve({m_document, {}, m_environment}, builtInCatalog());
    const Problems unplaced = m_form->showProblems(resolution.problems);
    m_valid = resolution.problems.isEmpty();
    if (m_valid) {
        m_problems->say(describe(resolution.warnings, {}), Role::Warning);
    } else {
        m_problems->say(describe(unplaced.isEmpty() ? resolution.problems.first(1) : unplaced, {}), Role::Error);
    }
    m_message->say({});
    m_staircase->setContent(staircaseOf(resolution.experiment));
    updateButtons();
}

void DesignPage::updateButtons() {
    const QString name = m_document.path().isEmpty() ? tr("New experiment") : QFileInfo(m_document.path()).fileName();
    m_title->say(m_text->toPlainText() == m_savedText ? name : tr("%1 (not saved)").arg(name));
    m_try->setEnabled(m_valid && !m_running);
    m_run->setEnabled(m_valid && !m_running);
    m_run->setToolTip(m_running ? tr("Another run is under way.")
                                : m_run->shortcut().toString(QKeySequence::NativeText));
}

void DesignPage::setRunning(bool running) {
    m_running = running;
    updateButtons();
}

void DesignPage::showMessage(const QString& text, bool good) {
    m_message->say(text, good ? Role::Note : Role::Error);
}

RunRequest DesignPage::request() {
    if (m_typing.isActive()) {
        readText();
    }
    return {{m_document, {}, m_environment}, m_label->text().simplified()};
}

void DesignPage::save(bool chooseName) {
    const QString suggested = m_document.path().isEmpty() ? QStringLiteral("experiment.toml") : m_document.path();
    const QString path =
        chooseName ? chooseNewFile(this, tr("Save the experiment"), suggested, tr("Experiments (*.toml)")) : suggested;
    const QString toml = m_text->toPlainText();
    const bool losesComments = m_commentsDropped && !hasComments(toml) && path == m_document.path();
    if (path.isEmpty() ||
        (losesComments &&
         !confirm(this, tr("Save without the file's comments?"),
                  tr("Editing in the forms dropped them. Save under another name to keep the old file."),
                  tr("Save")))) {
        return;
    }
    try {
        writeFile(path, toml.toUtf8());
    } catch (const Error& error) {
        return showMessage(error.message(), false);
    }
    m_document.setPath(path);
    m_savedText = toml;
    m_commentsDropped = false;
    readText();
    emit fileUsed(path);
}

} // namespace kneepoint::ui
