#pragma once

#include "core/experiment/document.h"
#include "core/experiment/field.h"

#include <QScrollArea>
#include <QSet>

class QFormLayout;
class QVBoxLayout;

namespace kneepoint::ui {

class FieldEditor;

/// The forms for every table of an experiment, built from the fields' descriptions.
class ExperimentForm : public QScrollArea {
    Q_OBJECT
public:
    /// Edits `document` in place.
    explicit ExperimentForm(Document& document);

    /// For after the document was changed from outside.
    void rebuild();
    /// Opens what hides the field, scrolls to it and gives it the focus.
    void reveal(const KeyPath& place);
    /// Returns the problems that have no field in view.
    Problems showProblems(const Problems& problems);

signals:
    void edited();

private:
    QVBoxLayout* addCard(const QString& heading);
    void addEntries(const QString& section, const QString& heading, const QString& addText);
    void addTable(QVBoxLayout* layout, const KeyPath& table);
    void addEntryList(QVBoxLayout* layout, const Field& field, const KeyPath& list);
    QLayout* makeEntryHeader(const Field& field, const KeyPath& entry, bool open);
    void addVariables(QVBoxLayout* layout);
    FieldEditor* addField(QFormLayout* form, const Field& field, const KeyPath& place, const QJsonValue& written);
    void setValue(const KeyPath& place, const QJsonValue& value);
    /// A link that shows or hides a part of the form. Returns whether that part is shown.
    bool addDisclosure(QVBoxLayout* layout, const QString& key, const QString& showText);
    void toggle(const QString& key);
    /// A table that was `added` takes the focus, in the first field that it lacks.
    void restructure(const std::optional<KeyPath>& added = {});

    Document& m_document;
    QVBoxLayout* m_cards = nullptr;
    QHash<QString, FieldEditor*> m_editors;
    QSet<QString> m_disclosed;
};

} // namespace kneepoint::ui
