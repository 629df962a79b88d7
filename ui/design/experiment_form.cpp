#include "ui/design/experiment_form.h"

#include "core/catalog/catalog.h"
#include "core/experiment/schema.h"
#include "ui/design/field_editor.h"
#include "ui/widgets/parts.h"

#include "core/common/background.h"
#include "core/experiment/level_series.h"
#include "core/experiment/variables.h"
#include "ui/design/problem_words.h"
#include "ui/widgets/keyboard.h"
#include <QApplication>
#include <QFormLayout>
#include <QJsonArray>
#include <QScrollBar>
#include <QTimer>

namespace kneepoint::ui {
namespace {

QFormLayout* addForm(QVBoxLayout* layout) {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(5);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    layout->addLayout(form);
    return form;
}

QString summariseProfileEntry(const QJsonObject& entry) {
    QString text = plainText(entry["level"]);
    if (entry.contains("ramp")) {
        text = ExperimentForm::tr("to %1 in %2").arg(text, plainText(entry["ramp"]));
    }
    return entry.contains("duration") ? ExperimentForm::tr("%1 for %2").arg(text, plainText(entry["duration"])) : text;
}

} // namespace

ExperimentForm::ExperimentForm(Document& document) : m_document(document) {
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(420);
}

void ExperimentForm::rebuild() {
    const int scrolled = verticalScrollBar()->value();
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : QString();
    auto* content = new QWidget;
    m_editors.clear();
    m_cards = new QVBoxLayout(content);
    m_cards->setContentsMargins(0, 0, 6, 0);
    m_cards->setSpacing(8);

    addTable(addCard({}), {section::top});
    addTable(addCard(tr("Stages")), {section::stages});
    addEntries(section::workload, tr("Workloads"), tr("Add a workload"));
    addEntries(section::probe, tr("Probes"), tr("Add a probe"));
    addEntries(section::threshold, tr("Thresholds"), tr("Add a threshold"));
    addTable(addCard(tr("Limits")), {section::limits});
    addTable(addCard(tr("Other machines")), {section::remote});
    const bool all = addDisclosure(m_cards, "sections", tr("Checks, actions, hooks, variables, a sweep and more"));
    for (const auto& [name, heading, addText] : {std::tuple{section::check, tr("Checks"), tr("Add a check")},
                                                 {section::action, tr("Timed actions"), tr("Add an action")}}) {
        if (all || m_document.count(name) > 0) {
            addEntries(name, heading, addText);
        }
    }
    for (const auto& [name, heading] : {std::pair{section::abort, tr("Abort limits")},
                                        {section::variables, tr("Variables")},
                                        {section::sweep, tr("Sweep")},
                                        {section::hooks, tr("Hooks")},
                                        {section::demo, tr("Demo server")}}) {
        if (!all && m_document.table({name}).isEmpty()) {
            continue;
        }
        if (QLatin1String(name) == QLatin1String(section::variables)) {
            addVariables(addCard(heading));
        } else {
            addTable(addCard(heading), {name});
        }
    }
    m_cards->addStretch();
    setWidget(content);
    orderTabsByLayout(window());
    if (auto* again = focused.isEmpty() ? nullptr : content->findChild<QWidget*>(focused)) {
        again->setFocus();
    }
    QTimer::singleShot(0, this, [this, scrolled] { verticalScrollBar()->setValue(scrolled); });
}

void ExperimentForm::reveal(const KeyPath& place) {
    if (!m_editors.contains(place.path())) {
        const std::optional<Field> field = fieldAt(place, m_document);
        const QString table = place.at({}).path();
        m_disclosed << table + ":open";
        if (field && field->advanced) {
            m_disclosed << table;
        }
        rebuild();
    }
    // Later, when a new form has been laid out and scrolled back to where it was.
    QTimer::singleShot(0, this, [this, path = place.path()] {
        if (FieldEditor* editor = m_editors.value(path)) {
            editor->setFocus();
            ensureWidgetVisible(editor, 0, height() / 3);
        }
    });
}

QVBoxLayout* ExperimentForm::addCard(const QString& heading) {
    auto* card = new Card(heading);
    m_cards->addWidget(card);
    return card->body();
}

void ExperimentForm::addEntries(const QString& section, const QString& heading, const QString& addText) {
    QVBoxLayout* card = addCard(heading);
    const int count = m_document.count(section);
    for (int index = 0; index < std::min(count, mostTables); ++index) {
        const KeyPath place{section, index};
        auto* entry = new QFrame;
        setRole(entry, Role::Entry);
        card->addWidget(entry);
        auto* layout = new QVBoxLayout(entry);
        addTable(layout, place);
        QPushButton* remove = button(tr("Remove"), place.path() + ":remove", Role::Link);
        layout->addWidget(remove, 0, Qt::AlignRight);
        connect(remove, &QPushButton::clicked, this, [this, place] {
            m_document.removeTable(place);
            restructure();
        });
    }
    QPushButton* add = button(addText, section + ":add");
    card->addWidget(add, 0, Qt::AlignLeft);
    connect(add, &QPushButton::clicked, this, [this, place = KeyPath{section, count}] {
        m_document.setTable(place, place.section == QLatin1String(section::threshold)
                                       ? QJsonObject{{"metric", metric::p99.name()}}
                                       : QJsonObject{{"name", place.section + QString::number(place.index + 1)}});
        if (hasKinds(place.section)) {
            const Fields fields = fieldsAt(m_document, place, builtInCatalog());
            m_document.setValue(place.at("kind"), std::ranges::find(fields, "kind", &Field::key)->choices.first());
        }
        restructure(place);
    });
}

void ExperimentForm::addTable(QVBoxLayout* layout, const KeyPath& table) {
    const Fields fields = fieldsAt(m_document, table, builtInCatalog());
    QFormLayout* form = addForm(layout);
    const bool all =
        std::ranges::any_of(fields, &Field::advanced) && addDisclosure(layout, table.path(), tr("More settings"));
    for (Field field : fields) {
        if (field.fallbackFor) {
            field.fallback = field.fallbackFor(m_document.table(table));
        }
        const KeyPath place = table.at(field.key);
        const QJsonValue written = m_document.value(place);
        if (field.type == FieldType::Tables) {
            addEntryList(layout, field, place);
        } else if (all || !field.advanced || !written.isUndefined()) {
            connect(addField(form, field, place, written), &FieldEditor::edited, this,
                    [this, place](const QJsonValue& value) { setValue(place, value); });
        }
    }
}

/// Each entry is one line until it is opened, since a journey can have dozens.
void ExperimentForm::addEntryList(QVBoxLayout* layout, const Field& field, const KeyPath& list) {
    const auto count = static_cast<int>(m_document.value(list).toArray().size());
    for (int item = 0; item < std::min(count, static_cast<int>(field.maximum)); ++item) {
        const KeyPath place = list.entry(item);
        const bool open = m_disclosed.contains(place.path() + ":open");
        auto* entry = new Card;
        entry->body()->setContentsMargins(8, 2, 8, open ? 8 : 2);
        entry->body()->addLayout(makeEntryHeader(field, place, open));
        if (open) {
            addTable(entry->body(), place);
        }
        layout->addWidget(entry);
    }
    QPushButton* add = button(field.help, list.path() + ":add");
    layout->addWidget(add, 0, Qt::AlignLeft);
    connect(add, &QPushButton::clicked, this, [this, place = list.entry(count)] {
        place.section == QLatin1String(section::stages) ? addProfileEntry(m_document) : m_document.setTable(place, {});
        m_disclosed << place.path() + ":open";
        restructure(place);
    });
}

QLayout* ExperimentForm::makeEntryHeader(const Field& field, const KeyPath& entry, bool open) {
    const QJsonObject table = m_document.table(entry);
    const QString name = entry.section == QLatin1String(section::stages)
                             ? summariseProfileEntry(table)
                             : table["name"].toString(
                                   table["url"].toString(table["file"].toString(table["kind"].toString(field.label))));
    const QString text = tr("%1 %2. %3").arg(open ? "▾" : "▸", QString::number(entry.item + 1), name.simplified());
    QPushButton* title = button(fontMetrics().elidedText(text, Qt::ElideRight, 220).replace('&', "&&"),
                                entry.path() + ":open", Role::Link);
    connect(title, &QPushButton::clicked, this, [this, key = entry.path() + ":open"] { toggle(key); });
    QPushButton* up = button(tr("Move up"), entry.path() + ":up", Role::Link);
    up->setEnabled(entry.item > 0);
    connect(up, &QPushButton::clicked, this, [this, entry, above = entry.owner().entry(entry.item - 1)] {
        const QJsonObject moved = m_document.table(entry);
        m_document.setTable(entry, m_document.table(above));
        m_document.setTable(above, moved);
        m_disclosed.remove(entry.path() + ":open");
        m_disclosed << above.path() + ":open";
        restructure();
    });
    QPushButton* remove = button(tr("Remove"), entry.path() + ":remove", Role::Link);
    connect(remove, &QPushButton::clicked, this, [this, entry] {
        m_document.removeTable(entry);
        m_disclosed.remove(entry.path() + ":open");
        restructure();
    });
    QStringList facts{table["journey"].toString(), table["once"].toBool() ? tr("once") : QString()};
    facts.removeAll(QString());
    auto* note = new Label(facts.join(", "), Role::Muted);
    note->setWordWrap(false);
    return row({title, nullptr, note, up, remove});
}

void ExperimentForm::toggle(const QString& key) {
    if (!m_disclosed.remove(key)) {
        m_disclosed.insert(key);
    }
    restructure();
}

void ExperimentForm::addVariables(QVBoxLayout* layout) {
    const KeyPath place{section::variables};
    const Field field{.type = FieldType::TextMap,
                      .label = tr("One a line"),
                      .help = tr("Any field can use a variable as ${name}."),
                      .example = "base: http://127.0.0.1:8080"};
    connect(addField(addForm(layout), field, place, m_document.table(place)), &FieldEditor::edited, this,
            [this, place](const QJsonValue& value) {
                m_document.setTable(place, value.toObject());
                emit edited();
            });
}

FieldEditor* ExperimentForm::addField(QFormLayout* form, const Field& field, const KeyPath& place,
                                      const QJsonValue& written) {
    auto* editor = new FieldEditor(field, written, place.path());
    auto* label = new Label(field.label);
    label->setFixedWidth(11 * label->fontMetrics().height());
    label->setWordWrap(true);
    label->setToolTip(plainToolTip(field.help));
    form->addRow(label, editor);
    m_editors[place.path()] = editor;
    // A process is named by just one of these.
    if (QStringList others{"match", "port", "pid"}; field.offers && others.removeOne(place.key)) {
        connect(editor, &FieldEditor::offerChosen, this, [this, place, others] {
            for (const QString& other : others) {
                m_document.setValue(place.at(other), QJsonValue::Undefined);
            }
            restructure();
        });
    }
    connect(editor, &FieldEditor::offersWanted, this, [this, editor, place, offers = field.offers] {
        inBackground(
            editor, [offers, table = m_document.table(place)] { return offers(table); },
            [editor](const QList<Offer>& found) { editor->showOffers(found); },
            [editor](const QString& message) { editor->showProblem(message); });
    });
    return editor;
}

void ExperimentForm::setValue(const KeyPath& place, const QJsonValue& value) {
    m_document.setValue(place, value);
    // A rate that is chosen here is a new plan, and real users come at random.
    const Fields fields = fieldsAt(m_document, place, builtInCatalog());
    if (place.key == u"mode" && std::ranges::count(fields, "arrivals", &Field::key) > 0) {
        m_document.setValue(place.at("arrivals"),
                            value == "rate" ? QJsonValue("poisson") : QJsonValue(QJsonValue::Undefined));
        return restructure();
    }
    if (place.key != u"kind") {
        emit edited();
        return;
    }
    // The old kind's keys would be errors with no field in which to clear them.
    QJsonObject kept;
    for (const Field& field : fields) {
        kept.insert(field.key, m_document.value(place.at(field.key)));
    }
    m_document.setTable(place, kept);
    restructure();
}

bool ExperimentForm::addDisclosure(QVBoxLayout* layout, const QString& key, const QString& showText) {
    const bool shown = m_disclosed.contains(key);
    QPushButton* link = button(shown ? tr("Hide what is not set") : showText, key + ":more", Role::Link);
    layout->addWidget(link, 0, Qt::AlignLeft);
    connect(link, &QPushButton::clicked, this, [this, key] { toggle(key); });
    return shown;
}

/// Later, because the widget that asks for it is among those replaced.
void ExperimentForm::restructure(const std::optional<KeyPath>& added) {
    QTimer::singleShot(0, this, [this, added] {
        rebuild();
        if (const Fields fields = added ? fieldsAt(m_document, *added, builtInCatalog()) : Fields();
            !fields.isEmpty()) {
            const auto wanted = std::ranges::find_if(fields, [&](const Field& field) {
                return field.required && m_document.value(added->at(field.key)).isUndefined();
            });
            reveal(added->at((wanted == fields.end() ? fields.first() : *wanted).key));
        }
        emit edited();
    });
}

Problems ExperimentForm::showProblems(const Problems& problems) {
    Problems unplaced;
    QHash<QString, QStringList> messages;
    for (const Problem& problem : problems) {
        if (m_editors.contains(problem.place.path())) {
            messages[problem.place.path()] << inFormWords(problem, m_document);
        } else {
            unplaced << problem;
        }
    }
    for (const auto& [path, editor] : m_editors.asKeyValueRange()) {
        editor->showProblem(messages.value(path).join('\n'));
    }
    return unplaced;
}

} // namespace kneepoint::ui
