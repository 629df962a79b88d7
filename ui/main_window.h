#pragma once

#include "ui/control/run_control.h"
#include "ui/widgets/latest_task.h"

#include <QWidget>

class QButtonGroup;
class QStackedWidget;

namespace kneepoint::ui {

class ComparePage;
class DesignPage;
class LivePage;
class SizingPage;
class StartPage;

/// Hosts the pages and routes what they ask for.
class MainWindow : public QWidget {
    Q_OBJECT
public:
    explicit MainWindow(const QString& storePath);

    void openExperiment(const QString& path);
    /// Stops any run in good order first.
    void closeWithoutAsking();

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeRail();
    void routeStart();
    void routeRuns();
    void openRun(qint64 run, std::optional<int> stage = {});
    void showPage(QWidget* page);
    /// Commands write to the store too, so it is read again whenever the user comes back or turns a page.
    void refreshRuns();
    void showError(const QString& message);

    QString m_storePath;
    QStackedWidget* m_pages;
    QButtonGroup* m_rail;
    StartPage* m_start;
    DesignPage* m_design;
    LivePage* m_live;
    ComparePage* m_compare;
    SizingPage* m_sizing;
    RunControl m_control;
    LatestTask m_listing;
    bool m_closing = false;
};

} // namespace kneepoint::ui
