#pragma once

#include "core/sizing/sizing.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace kneepoint::ui {

/// The assumptions behind a sizing table, other than the machines.
class SizingForm : public QWidget {
    Q_OBJECT
public:
    SizingForm();

    void addRunChoice(QComboBox* runs);
    /// Offers the choices that make sense for this run.
    void setRun(const RunRecord& run);
    /// Throws InputError, naming the field.
    [[nodiscard]] SizingRequest request(QList<Machine> machines) const;

signals:
    void edited();

private:
    QComboBox* addChoice(const QString& name, const QString& label);
    QLineEdit* addLine(const QString& name, const QString& label, const QString& placeholder, const QString& help);
    void showWhatApplies();

    QFormLayout* m_form;
    QComboBox* m_workload;
    QComboBox* m_probe;
    QComboBox* m_method;
    QLineEdit* m_base;
    QLineEdit* m_perUnit;
    QLineEdit* m_headroom;
    QLineEdit* m_rooms;
    QLineEdit* m_layout;
    QLineEdit* m_demand;
    bool m_mayHaveRooms = true;
};

} // namespace kneepoint::ui
