#pragma once

#include <QWidget>

class QPushButton;
namespace kneepoint {
class Runner;
struct StageHeader;
} // namespace kneepoint

namespace kneepoint::ui {

/// Changes the plan of the window's own run while it goes on.
class SteeringBar : public QWidget {
    Q_OBJECT
public:
    SteeringBar();

    void follow(const Runner* runner);

signals:
    void skipAsked();
    void extensionAsked(std::chrono::milliseconds more);
    void stageAsked(int level);

private:
    void askForStage();

    int m_highestLevel = 1;
    std::chrono::milliseconds m_extension{0};
    QPushButton* m_extend;
    QPushButton* m_add;
};

} // namespace kneepoint::ui
