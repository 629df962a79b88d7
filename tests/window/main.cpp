#include "tests/support/suite.h"
#include "tests/support/workspace.h"
#include "ui/theme.h"

#include <QApplication>

int main(int argc, char** argv) {
    const kneepoint::test::PrivateDesktop desktop;
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    kneepoint::ui::applyTheme();
    return kneepoint::test::runSuites();
}
