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

    void addRunChoice(QComboBox* runs, QWidget* others);
    /// Offers the choices that make sense for this run.
    void setRun(const RunRecord& run);
    /// Fills in the fields, without `edited`.
    void setRequest(const SizingRequest& request);
    void setPriceTerms(const QString& currency, std::optional<Period> period);
    /// Throws InputError, naming the field.
    [[nodiscard]] SizingRequest request(QList<Machine> machines) const;

signals:
    void edited();

private:
    QComboBox* addChoice(const QString& name, const QString& label);
    QLineEdit* addLine(const QString& name, const QString& label, const QString& placeholder, const QString& help);
    void showWhatApplies();

    QFormLayout* m_form;
    QLineEdit* m_demand;
    QComboBox* m_demandUnit;
    QLineEdit* m_growth;
    QLineEdit* m_rooms;
    QLineEdit* m_layout;
    QLineEdit* m_headroom;
    QLineEdit* m_spare;
    QLineEdit* m_currency;
    QComboBox* m_period;
    QComboBox* m_workload;
    QComboBox* m_probe;
    QComboBox* m_method;
    QComboBox* m_scaling;
    QLineEdit* m_base;
    QLineEdit* m_perUnit;
    bool m_mayHaveRooms = true;
};

} // namespace kneepoint::ui
