#include "ui/design/problem_words.h"

#include "core/catalog/catalog.h"
#include "core/common/phrase.h"
#include "core/common/text.h"
#include "core/experiment/resolve.h"
#include "core/experiment/schema.h"
#include "ui/design/item_words.h"
#include "ui/design/structure.h"

namespace kneepoint::ui {

QString inFormWords(const Problem& problem, const Document& document) {
    const std::optional<Field> field = fieldAt(problem.place, document);
    if (!field) {
        return problem.message;
    }
    if (problem.kind == Problem::Kind::Missing) {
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
    const std::optional<Field> field = fieldAt(problem.place, document);
    if (!field) {
        return describe({problem}, {});
    }
    const QString message = inFormWords(problem, document);
    const bool namesField = field->type == FieldType::Tables || message.contains(field->label);
    return under(join({locationOf(document, problem.place), namesField ? QString() : field->label}, " › "), message);
}

} // namespace kneepoint::ui
