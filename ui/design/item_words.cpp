#include "ui/design/item_words.h"

#include "core/common/phrase.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/variables.h"
#include "ui/design/structure.h"

#include <QJsonArray>

namespace kneepoint::ui {
namespace {

ItemWords wordsOfThreshold(const QJsonObject& table) {
    const MetricDef* definition = findMetric(table["metric"].toString());
    const QString subject = table["step"].toString(table["probe"].toString(table["workload"].toString()));
    return {under(subject, definition != nullptr ? definition->label : table["metric"].toString()),
            table.contains("max")   ? QString("≤ " + plainText(table["max"]))
            : table.contains("min") ? QString("≥ " + plainText(table["min"]))
                                    : QString()};
}

ItemWords wordsOfListEntry(const QJsonObject& table, const KeyPath& entry) {
    QString name = table["name"].toString(table["url"].toString(table["file"].toString(table["kind"].toString())));
    if (entry.section == QLatin1String(section::stages)) {
        name = plainText(table["level"]);
        name = table.contains("ramp") ? Text::tr("to %1 in %2").arg(name, plainText(table["ramp"])) : name;
        name = table.contains("duration") ? Text::tr("%1 for %2").arg(name, plainText(table["duration"])) : name;
    }
    if (table.contains("people")) {
        name = Text::tr("Rooms of %1").arg(plainText(table["people"]));
    }
    return {Text::tr("%1. %2").arg(QString::number(entry.item + 1), name),
            table["once"].toBool() ? Text::tr("once") : table["journey"].toString(table["method"].toString())};
}

QString describeLevels(const QJsonObject& stages) {
    const QJsonArray levels = stages["levels"].toArray();
    return stages.contains("profile")       ? Text::tr("a profile")
           : stages.contains("search.from") ? Text::tr("a search")
           : levels.size() > 1 ? Text::tr("%1 to %2").arg(plainText(levels.first()), plainText(levels.last()))
                               : plainText(stages["levels"]);
}

} // namespace

SectionWords wordsOfSection(const QString& name) {
    static const QHash<QString, SectionWords> words{
        {section::stages, {Text::tr("Load", "the stages")}},
        {section::workload, {Text::tr("Workloads"), Text::tr("Workload"), Text::tr("Add a workload")}},
        {section::probe, {Text::tr("Probes"), Text::tr("Probe"), Text::tr("Add a probe")}},
        {section::threshold, {Text::tr("Thresholds"), Text::tr("Threshold"), Text::tr("Add a threshold")}},
        {section::check, {Text::tr("Checks"), Text::tr("Check"), Text::tr("Add a check")}},
        {section::action, {Text::tr("Timed actions"), Text::tr("Timed action"), Text::tr("Add an action")}},
        {section::limits, {Text::tr("Overall limits")}},
        {section::abort, {Text::tr("Abort limits")}},
        {section::remote, {Text::tr("Other machines")}},
        {section::variables, {Text::tr("Variables")}},
        {section::sweep, {Text::tr("Sweep")}},
        {section::hooks, {Text::tr("Hooks")}},
        {section::demo, {Text::tr("Demo server")}}};
    return words.value(name, {name, name});
}

ItemWords wordsOfItem(const Document& document, const KeyPath& item) {
    const QJsonObject table = document.table(item);
    if (item.item >= 0) {
        return wordsOfListEntry(table, item);
    }
    if (item.section == QLatin1String(section::threshold)) {
        return wordsOfThreshold(table);
    }
    if (item.index < 0) {
        return {wordsOfSection(item.section).heading, item == loadItem() ? describeLevels(table)
                                                      : table.isEmpty()  ? QString()
                                                                         : Text::tr("%1 set").arg(table.size())};
    }
    if (table["port"].isDouble()) {
        return {entryName(table), Text::tr("port %1").arg(table["port"].toInt())};
    }
    return {entryName(table), table.contains("name") ? table["kind"].toString() : QString()};
}

QString locationOf(const Document& document, const KeyPath& table) {
    const SectionWords words = wordsOfSection(table.section);
    const auto numbered = [](const QString& name, int index) -> QString {
        return name + ' ' + QString::number(index + 1);
    };
    const std::optional<Field> list = table.item < 0 ? std::nullopt : fieldAt(table.owner(), document);
    return join({table.index < 0 ? words.heading : numbered(words.entry, table.index),
                 list ? numbered(list->label, table.item) : QString()},
                " › ");
}

} // namespace kneepoint::ui
