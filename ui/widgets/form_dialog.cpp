#include "ui/widgets/form_dialog.h"

#include "core/common/text.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/parts.h"
#include <QFormLayout>

namespace kneepoint::ui {

FormDialog::FormDialog(const QString& title, const QString& proceed, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout) {
    setWindowTitle(title);
    setMinimumWidth(26 * fontMetrics().height());
    QPushButton* cancel = button(Text::tr("Cancel"), "cancel");
    QPushButton* accept = button(proceed, "proceed", Role::Primary);
    accept->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addLayout(m_form);
    layout->addLayout(row({nullptr, cancel, accept}));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(accept, &QPushButton::clicked, this, &QDialog::accept);
}

void FormDialog::addRow(const QString& label, const QString& name, QWidget* input) {
    input->setObjectName(name);
    input->setAccessibleName(label);
    if (label.isEmpty()) {
        m_form->addRow(input);
    } else {
        m_form->addRow(label, input);
    }
    orderTabsByLayout(this);
    if (const QLayoutItem* first = m_form->itemAt(0, QFormLayout::FieldRole)) {
        first->widget()->setFocus();
    }
}

} // namespace kneepoint::ui
