#pragma once

#include <QDialog>

class QFormLayout;

namespace kneepoint::ui {

/// A few labelled inputs above Cancel and one other button.
class FormDialog : public QDialog {
public:
    FormDialog(const QString& title, const QString& proceed, QWidget* parent);

    template <typename Input>
    Input* add(const QString& label, const QString& name, Input* input) {
        addRow(label, name, input);
        return input;
    }

private:
    void addRow(const QString& label, const QString& name, QWidget* input);

    QFormLayout* m_form;
};

} // namespace kneepoint::ui
