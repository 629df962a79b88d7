#include "ui/design/field_editor.h"

#include "core/common/units.h"
#include "core/experiment/variables.h"
#include "ui/widgets/parts.h"

#include "ui/widgets/keyboard.h"
#include <QCheckBox>
#include <QComboBox>
#include <QJsonArray>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace kneepoint::ui {
namespace {

QString linesOf(const QJsonObject& map) {
    QStringList lines;
    for (const QString& name : map.keys()) {
        lines << name + ": " + plainText(map[name]);
    }
    return lines.join('\n');
}

QJsonValue mapOf(const QString& lines) {
    QJsonObject map;
    for (const QString& line : lines.split('\n')) {
        if (!line.trimmed().isEmpty()) {
            // A name that is JSON has colons of its own.
            const QString separator = line.contains("}: ") && line.startsWith('{') ? "}: " : ":";
            map[line.section(separator, 0, 0).trimmed() + separator.section(':', 0, 0)] =
                line.section(separator, 1).trimmed();
        }
    }
    return map;
}

QJsonValue listOf(const QString& text) {
    static const QRegularExpression separators(R"([\s,;]+)");
    QJsonArray list;
    for (const QString& item : text.split(separators, Qt::SkipEmptyParts)) {
        bool whole = false;
        list.append(item.toInt(&whole));
        if (!whole) {
            return text;
        }
    }
    return list;
}

bool isMap(FieldType type) {
    return type == FieldType::TextMap || type == FieldType::FileMap;
}

QJsonValue valueOf(FieldType type, const QString& text) {
    if (text.trimmed().isEmpty()) {
        return QJsonValue::Undefined;
    }
    if (isMap(type) || type == FieldType::IntegerList) {
        return isMap(type) ? mapOf(text) : listOf(text);
    }
    bool numeric = false;
    const double number = type == FieldType::Integer ? text.toInt(&numeric) : text.toDouble(&numeric);
    const bool wanted = type == FieldType::Integer || type == FieldType::Number;
    return wanted && numeric && std::isfinite(number) ? QJsonValue(number) : QJsonValue(text);
}

} // namespace

FieldEditor::FieldEditor(Field field, const QJsonValue& written, const QString& path)
    : m_field(std::move(field)), m_problem(new Label({}, Role::Problem, path + ":problem")) {
    QWidget* input = makeInput(written);
    input->setObjectName(path);
    input->setAccessibleName(m_field.label);
    input->setToolTip(plainToolTip(m_field.help));
    leaveToShortcuts(input, {Qt::CTRL | Qt::Key_Z, Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
    setFocusProxy(input);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    QHBoxLayout* line = row({input});
    if (m_field.offers) {
        QPushButton* choose = button(tr("Choose…"), path + ":choose", Role::Link);
        connect(choose, &QPushButton::clicked, this, &FieldEditor::offersWanted);
        line->addWidget(choose);
    }
    layout->addLayout(line);
    layout->addWidget(m_problem);
}

void FieldEditor::showProblem(const QString& message) {
    m_problem->say(message);
}

void FieldEditor::showOffers(const QList<Offer>& offers) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Offer& offer : offers) {
        menu->addAction(QString(offer.label).replace('&', "&&"), this, [this, value = offer.value] {
            focusProxy()->setProperty(focusProxy()->inherits("QLineEdit") ? "text" : "plainText", value);
            emit offerChosen();
        });
    }
    if (offers.isEmpty()) {
        menu->addAction(tr("None is running."))->setEnabled(false);
    }
    menu->popup(focusProxy()->mapToGlobal(focusProxy()->rect().bottomLeft()));
}

QWidget* FieldEditor::makeInput(const QJsonValue& written) {
    if (m_field.type == FieldType::Choice) {
        return makeChoice(written);
    }
    if (m_field.type == FieldType::LongText || isMap(m_field.type) || written.toString().contains('\n')) {
        return makeTextArea(written);
    }
    // A switch that is set by a variable stays text.
    if (m_field.type == FieldType::Boolean && (written.isBool() || written.isUndefined())) {
        auto* box = new QCheckBox;
        box->setChecked(written.toBool(m_field.fallback.toBool()));
        connect(box, &QCheckBox::toggled, this, [this](bool on) {
            emit edited(on == m_field.fallback.toBool() ? QJsonValue(QJsonValue::Undefined) : QJsonValue(on));
        });
        return box;
    }
    auto* line = new QLineEdit;
    line->setMaxLength(std::numeric_limits<int>::max());
    line->setText(plainText(written));
    line->setCursorPosition(0);
    line->setPlaceholderText(placeholder());
    connect(line, &QLineEdit::textChanged, this,
            [this](const QString& text) { emit edited(valueOf(m_field.type, text)); });
    return line;
}

QWidget* FieldEditor::makeChoice(const QJsonValue& written) {
    QComboBox* box = choiceBox({}, m_field.label);
    const QString current = plainText(written.isUndefined() ? m_field.fallback : written);
    box->addItems(m_field.choices.contains(current) ? m_field.choices : QStringList{current} + m_field.choices);
    box->setCurrentText(current);
    connect(box, &QComboBox::currentTextChanged, this,
            [this](const QString& text) { emit edited(valueOf(m_field.type, text)); });
    return box;
}

QWidget* FieldEditor::makeTextArea(const QJsonValue& written) {
    auto* area = new QPlainTextEdit(written.isObject() ? linesOf(written.toObject()) : plainText(written));
    area->setPlaceholderText(placeholder());
    area->setTabChangesFocus(true);
    area->setFixedHeight(3 * area->fontMetrics().height() + 18);
    connect(area, &QPlainTextEdit::textChanged, this,
            [this, area] { emit edited(valueOf(m_field.type, area->toPlainText())); });
    return area;
}

/// What applies when the field is left empty, or else an example.
QString FieldEditor::placeholder() const {
    if (m_field.fallback.isNull()) {
        return m_field.example.isEmpty() ? QString() : tr("e.g. %1").arg(m_field.example);
    }
    return m_field.type == FieldType::Duration ? formatDuration(Millis(m_field.fallback.toInteger()))
                                               : plainText(m_field.fallback);
}

} // namespace kneepoint::ui
