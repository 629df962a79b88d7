#include "core/analysis/input_differences.h"

#include "core/common/text.h"
#include "core/experiment/overrides.h"
#include "core/experiment/schema.h"

#include <QJsonArray>

namespace kneepoint {
namespace {

using Inputs = QMap<QString, QString>;

void flatten(const QString& path, const QJsonValue& value, Inputs& inputs) {
    const QString prefix = path.isEmpty() ? path : QString(path + '.');
    if (value.isObject()) {
        for (const QString& key : value.toObject().keys()) {
            flatten(prefix + key, value[key], inputs);
        }
    } else if (value[0].isObject()) {
        QStringList names;
        for (const auto& entry : value.toArray()) {
            QJsonObject table = entry.toObject();
            const QString name = entryName(table);
            // An entry without a name of its own goes by its position, or it would hide the ones before it.
            names << (name.isEmpty() || names.contains(name) ? QString::number(names.size() + 1) : name);
            table.remove("name");
            flatten(prefix + names.last(), table, inputs);
        }
    } else {
        inputs[path] = plainText(value);
    }
}

Inputs inputsOf(const RunRecord& run) {
    Inputs inputs;
    Document document = Document::parse(run.experimentText);
    for (const Override& change : run.overrides) {
        if (change.source != Override::Source::Environment) {
            applyOverride(document, change);
        } else {
            inputs["env." + change.key] = Text::tr("set (value not kept)");
        }
    }
    flatten({}, document.root(), inputs);
    flatten("host", run.host, inputs);
    flatten("version", run.versions, inputs);
    return inputs;
}

} // namespace

QList<InputDifference> inputDifferences(const QList<RunRecord>& runs) {
    QMap<QString, QStringList> valuesByKey;
    for (qsizetype index = 0; index < runs.size(); ++index) {
        const Inputs inputs = inputsOf(runs[index]);
        for (const auto& [key, value] : inputs.asKeyValueRange()) {
            valuesByKey[key].resize(runs.size());
            valuesByKey[key][index] = value;
        }
    }
    QList<InputDifference> differences;
    for (const auto& [key, values] : valuesByKey.asKeyValueRange()) {
        if (values.count(values.first()) != values.size()) {
            differences.append({key, values});
        }
    }
    return differences;
}

} // namespace kneepoint
