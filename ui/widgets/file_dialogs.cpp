#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>

namespace kneepoint::ui {

QString chooseFile(QWidget* parent, const QString& title, const QString& filter) {
    return QFileDialog::getOpenFileName(parent, title, {}, filter + ";;*");
}

QStringList chooseFiles(QWidget* parent, const QString& title) {
    return QFileDialog::getOpenFileNames(parent, title);
}

QString chooseNewFile(QWidget* parent, const QString& title, const QString& suggested, const QStringList& filters) {
    const QString suffix = QFileInfo(suggested).suffix();
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters.filter("*." + suffix).value(0));
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggested);
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1)); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace kneepoint::ui
