#include "ui/design/pairs_editor.h"

#include "ui/widgets/keyboard.h"
#include "ui/widgets/parts.h"

#include <QLineEdit>

namespace kneepoint::ui {

PairsEditor::PairsEditor(QString path, QString example, Repeats repeats, NameSource names)
    : m_path(std::move(path)), m_example(std::move(example)), m_repeats(repeats), m_names(std::move(names)),
      m_lines(new QVBoxLayout(this)), m_note(new Label({}, Role::Problem)) {
    m_lines->setContentsMargins({});
    m_lines->setSpacing(3);
    m_lines->addWidget(m_note);
    addRow({}, {});
}

Pairs PairsEditor::pairs() const {
    Pairs pairs;
    for (const Row& each : m_rows) {
        if (!each.name->text().trimmed().isEmpty()) {
            pairs.append({each.name->text().trimmed(), each.value->text()});
        }
    }
    return pairs;
}

void PairsEditor::setPairs(const Pairs& pairs) {
    if (pairs == this->pairs()) {
        return;
    }
    setFocusProxy(nullptr);
    for (const Row& each : std::exchange(m_rows, {})) {
        retire(each.whole);
    }
    for (const auto& [name, value] : pairs + Pairs(1)) {
        addRow(name, value);
    }
}

void PairsEditor::addRow(const QString& name, const QString& value) {
    const QString number = QString::number(m_rows.size() + 1);
    const auto input = [&](const QString& part, const QString& label, const QString& text, const QString& example) {
        QLineEdit* line = formLine(m_path + ':' + part + number, label, text);
        line->setPlaceholderText(m_rows.isEmpty() && !example.isEmpty() ? tr("e.g. %1").arg(example) : label);
        connect(line, &QLineEdit::textChanged, this, &PairsEditor::onEdited);
        return line;
    };
    const Row added{new QWidget, input("name", tr("Name"), name, m_example.section(": ", 0, 0)),
                    input("value", tr("Value"), value, m_example.section(": ", 1))};
    completeNames(added.value, m_names);
    QPushButton* clear = button(QStringLiteral("✕"), m_path + ":clear" + number, Role::Link);
    clear->setAccessibleName(tr("Remove"));
    clear->setFocusPolicy(Qt::NoFocus);
    connect(clear, &QPushButton::clicked, this, [this, added] {
        added.value->clear();
        added.name->clear();
        added.whole->setVisible(added.whole == m_rows.last().whole);
    });
    QHBoxLayout* line = row({added.name, added.value, clear});
    line->setContentsMargins({});
    line->setSpacing(4);
    line->setStretch(0, 2);
    line->setStretch(1, 3);
    added.whole->setLayout(line);
    m_lines->insertWidget(m_lines->count() - 1, added.whole);
    m_rows << added;
    setFocusProxy(m_rows.first().name);
    if (isVisible()) {
        orderTabsByLayout(window());
    }
}

void PairsEditor::onEdited() {
    if (!m_rows.last().name->text().isEmpty() || !m_rows.last().value->text().isEmpty()) {
        addRow({}, {});
    }
    QString note;
    QStringList names;
    for (const Row& each : std::as_const(m_rows)) {
        const QString name = each.name->text().trimmed();
        if (name.isEmpty() && !each.value->text().isEmpty()) {
            note = tr("A value without a name is left out.");
        } else if (!name.isEmpty() && names.contains(name) && m_repeats == Repeats::Pointless) {
            note = tr("“%1” is there twice, and only the last counts.").arg(name);
        }
        names << name;
    }
    m_note->say(note);
    emit edited();
}

} // namespace kneepoint::ui
