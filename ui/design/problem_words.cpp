#include "ui/design/problem_words.h"

#include "core/catalog/catalog.h"
#include "core/common/phrase.h"
#include "core/common/text.h"
#include "core/experiment/resolve.h"
#include "core/experiment/schema.h"
#include "core/experiment/variables.h"

namespace kneepoint::ui {
namespace {

std::optional<Field> describedAt(const KeyPath& place, const Document& document) {
    const Fields fields = fieldsAt(document, place, builtInCatalog());
    const auto found = std::ranges::find(fields, place.key, &Field::key);
    return found == fields.end() ? std::nullopt : std::optional(*found);
}

QString nameOfTable(const KeyPath& place) {
    const QHash<QString, QString> names{
        {section::stages, Text::tr("Stages")},      {section::limits, Text::tr("Limits")},
        {section::abort, Text::tr("Abort limits")}, {section::remote, Text::tr("Other machines")},
        {section::sweep, Text::tr("Sweep")},        {section::hooks, Text::tr("Hooks")},
        {section::demo, Text::tr("Demo server")},   {section::workload, Text::tr("Workload")},
        {section::probe, Text::tr("Probe")},        {section::threshold, Text::tr("Threshold")},
        {section::check, Text::tr("Check")},        {section::action, Text::tr("Timed action")}};
    const QString name = names.value(place.section, place.section);
    return place.index < 0 ? name : QString(name + ' ' + QString::number(place.index + 1));
}

bool isMissing(const Problem& problem, const Field& field, const Document& document) {
    return field.required && plainText(document.value(problem.place)).isEmpty() &&
           problem.message.contains('`' + problem.place.path() + '`');
}

} // namespace

std::optional<Field> fieldAt(const KeyPath& place, const Document& document) {
    const std::optional<Field> field = place.key.isEmpty() ? std::nullopt : describedAt(place, document);
    return field && field->type != FieldType::Tables ? field : std::nullopt;
}

QString inFormWords(const Problem& problem, const Document& document) {
    const std::optional<Field> field = fieldAt(problem.place, document);
    if (!field) {
        return problem.message;
    }
    if (isMissing(problem, *field, document)) {
        return Text::tr("“%1” is missing.").arg(field->label);
    }
    QString message = problem.message;
    for (const Field& each : fieldsAt(document, problem.place, builtInCatalog())) {
        const QString label = Text::tr("“%1”").arg(each.label);
        message.replace('`' + problem.place.at(each.key).path() + '`', label).replace('`' + each.key + '`', label);
    }
    return message;
}

QString locateInForm(const Problem& problem, const Document& document) {
    const KeyPath& place = problem.place;
    const std::optional<Field> field = fieldAt(place, document);
    if (!field) {
        return describe({problem}, {});
    }
    const QString message = inFormWords(problem, document);
    const std::optional<Field> list = place.item < 0 ? std::nullopt : describedAt(place.owner(), document);
    const Phrases parts{nameOfTable(place),
                        list ? QString(list->label + ' ' + QString::number(place.item + 1)) : QString(),
                        message.contains(field->label) ? QString() : field->label};
    return under(join(parts, " › "), message);
}

} // namespace kneepoint::ui
