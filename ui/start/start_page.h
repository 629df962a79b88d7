#pragma once

#include "core/experiment/run_record.h"

#include <QWidget>

class QLineEdit;
class QListWidget;
class QPushButton;

namespace kneepoint {
class Document;
}

namespace kneepoint::ui {

class Label;
class RunList;

/// The obvious next steps: the demo, a template, or something recent.
class StartPage : public QWidget {
    Q_OBJECT
public:
    StartPage();

    void setRuns(const QList<RunRecord>& runs);
    [[nodiscard]] RunList* runList() const { return m_runs; }
    void setRunning(bool running);
    void rememberFile(const QString& path);
    void showError(const QString& message);

signals:
    void runRequested(const kneepoint::Document& document);
    void templateChosen(const kneepoint::Document& document);
    void addressDrafted(const kneepoint::Document& document);
    void browseRequested();
    void recordingRequested();
    void fileChosen(const QString& path);
    void runChosen(qint64 run);

private:
    QWidget* makeTemplates();
    void draftFromAddress(bool asJourney);
    void showFiles();

    QLineEdit* m_address;
    QPushButton* m_demo;
    QList<QPushButton*> m_runButtons;
    Label* m_error;
    QString m_addressError;
    QListWidget* m_files;
    Label* m_noFiles;
    RunList* m_runs;
    Label* m_noRuns;
};

} // namespace kneepoint::ui
