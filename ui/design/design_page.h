#pragma once

#include "core/experiment/document.h"
#include "core/run/trial.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;

namespace kneepoint::ui {

class Chart;
class ExperimentForm;
class Label;
class TranscriptView;

/// Edits one experiment, in forms and as TOML, each kept in step with the other.
class DesignPage : public QWidget {
    Q_OBJECT
public:
    DesignPage();

    /// These ask before dropping unsaved changes, and return whether they went ahead.
    bool edit(const QString& toml, const QString& path);
    bool open(const QString& path);
    bool mayDiscard();
    void chooseAndOpen();
    /// Asks for a curl command or a HAR file. Returns whether a workload came of it.
    bool draftFromRecording();

    void setRunning(bool running);
    void showTrial(const TrialOutcome& outcome);
    void showMessage(const QString& text, bool good);

signals:
    void runRequested(const kneepoint::RunRequest& request);
    void trialRequested(const kneepoint::RunRequest& request);
    /// A file was opened or saved.
    void fileUsed(const QString& path);

private:
    QLayout* makeToolbar();
    void onFormEdited();
    void readText();
    void validate();
    void updateButtons();
    void save(bool chooseName);
    RunRequest request();

    Document m_document;
    /// The system's, and the credentials of recordings, which live no longer than the window.
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    QString m_savedText;
    /// The forms have replaced text that had comments.
    bool m_commentsDropped = false;
    bool m_valid = false;
    bool m_running = false;
    ExperimentForm* m_form;
    QPlainTextEdit* m_text;
    TranscriptView* m_transcript;
    QTabWidget* m_tabs;
    Chart* m_staircase;
    Label* m_title;
    Label* m_problems;
    Label* m_message;
    QLineEdit* m_label;
    QPushButton* m_try;
    QPushButton* m_run;
    QTimer m_typing;
};

} // namespace kneepoint::ui
