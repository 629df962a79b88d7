#include "core/experiment/resolve.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/common/tokens.h"
#include "core/experiment/cross_check.h"
#include "core/experiment/field_reader.h"
#include "core/experiment/overrides.h"
#include "core/experiment/placement.h"
#include "core/experiment/schema.h"
#include "core/experiment/suggest.h"
#include "core/metrics/reading.h"

#include <QDir>

namespace kneepoint {
namespace {

constexpr qsizetype mostProblems = 50;
/// A shorter value is more likely a switch, such as `false`.
constexpr qsizetype shortestInheritedSecret = 6;

QStringList fileKeysOf(const Kind& kind, const Settings& settings) {
    QStringList keys;
    for (const Field& field : kind.fields) {
        if (field.type == FieldType::File && settings.has(field.key)) {
            keys << field.key;
        }
    }
    return keys;
}

class Resolver {
public:
    Resolver(const ExperimentInputs& inputs, const Catalog& catalog)
        : m_inputs(inputs), m_catalog(catalog), m_document(inputs.document), m_variables({}, inputs.environment) {}

    Resolution run() {
        const QString path = m_document.path();
        m_experiment.directory = path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
        applyOverrides();
        checkShape();
        readVariables();
        m_experiment.name = readTable({}).text("name");
        readStages();
        readWorkloads();
        readProbes();
        readSites();
        readDrill();
        readHooks();
        for (const Problem& problem : m_problems.isEmpty() ? crossCheck(m_experiment) : Problems()) {
            report(problem.place, problem.message);
        }
        m_experiment.limits = limitsFromJson(readTable({section::limits}).json());
        m_experiment.abortLimits = limitsFromJson(readTable({section::abort}).json());
        m_experiment.demoCpuCores = numberIn(readTable({section::demo}).json()["cpu_cores"]);
        for (const QString& name : m_variables.environmentUsed().keys()) {
            m_experiment.overrides.append({name, {}, Override::Source::Environment});
        }
        QMap<QString, QString> secrets = m_variables.environmentUsed();
        // Commands inherit these, and may print them. PWD and its like hold paths.
        for (const QString& name : m_inputs.environment.keys()) {
            if (const QString value = m_inputs.environment.value(name);
                namesCredential(name) && !value.startsWith('/') && value.size() >= shortestInheritedSecret) {
                secrets[name] = value;
            }
        }
        m_experiment.redact = Redactor(secrets);
        std::ranges::stable_sort(m_problems, {}, &Problem::line);
        return {m_experiment, m_problems, m_warnings};
    }

private:
    void report(const Place& place, const QString& message) {
        if (m_problems.size() >= mostProblems) {
            return;
        }
        if (m_overridden.contains(place.path())) {
            m_problems.append({place, 0, Text::tr("--set %1: %2").arg(m_overridden[place.path()], message)});
        } else {
            m_problems.append({place, m_document.line(place), message});
        }
    }

    void applyOverrides() {
        for (const Override& change : m_inputs.overrides) {
            try {
                m_overridden[applyOverride(m_document, change).path()] = change.key;
                m_experiment.overrides.append(change);
            } catch (const InputError& error) {
                m_problems.append({{}, 0, Text::tr("--set %1: %2").arg(change.key, error.message())});
            }
        }
    }

    void checkShape() {
        for (const QString& name : sectionNames()) {
            const QJsonValue value = m_document.root()[name];
            const QJsonArray entries = value.toArray();
            if (value.isUndefined()) {
                continue;
            }
            if (!isRepeated(name) && !value.isObject()) {
                report({name}, Text::tr("`%1` must be a table; start it with [%1]").arg(name));
            } else if (isRepeated(name) && !value.isArray()) {
                report({name}, Text::tr("start each %1 with [[%1]], in double brackets").arg(name));
            } else if (entries.size() > mostTables) {
                report({name}, Text::tr("an experiment takes at most %1 of [[%2]]").arg(mostTables).arg(name));
            }
        }
    }

    void readVariables() {
        QJsonObject definitions = m_document.table({section::variables});
        for (const QString& name : definitions.keys()) {
            if (definitions.value(name).isObject()) {
                report({section::variables, -1, name},
                       Text::tr("variable `%1` must be text, a number or a list").arg(name));
            }
        }
        if (m_document.table({section::demo}).contains("cpu_cores")) {
            definitions["demo_http"] = m_inputs.demo.http;
            definitions["demo_relay"] = m_inputs.demo.relay;
            definitions["demo_ws"] = QString(m_inputs.demo.http).replace("http:", "ws:");
            definitions["demo_pid"] = m_inputs.demo.pid;
            definitions["demo_files"] = QStringLiteral(":/templates");
        }
        readSweep(definitions);
        m_variables = Variables(definitions, m_inputs.environment);
    }

    /// Returns the keys that were probably meant, so that a misspelt key is not also reported as missing.
    QStringList checkKeys(const Place& place, const Fields& fields) {
        QStringList known = place.section.isEmpty() ? sectionNames() : QStringList();
        for (const Field& field : fields) {
            known << field.key;
        }
        QStringList meant;
        for (const QString& key : m_document.table(place).keys()) {
            if (!known.contains(key) && m_problems.size() < mostProblems) {
                report(place.at(key), Text::tr("unknown key `%1`; %2").arg(key.left(60), suggest(key, known)));
                meant << closestTo(key, known);
            }
        }
        return meant;
    }

    Settings readTable(const Place& place) {
        const Fields fields = fieldsAt(m_document, place, m_catalog);
        // Until the kind is right, there is no telling which keys belong.
        const bool keysKnown =
            place.item >= 0 || !hasKinds(place.section) || kindAt(m_document, place, m_catalog) != nullptr;
        const QStringList meant = keysKnown ? checkKeys(place, fields) : QStringList();
        QJsonObject values;
        for (const Field& field : fields) {
            const Place here = place.at(field.key);
            const QJsonValue written = m_document.value(here);
            try {
                if (!written.isUndefined() && field.type == FieldType::Tables) {
                    values[field.key] = readEntryList(here, field);
                } else if (!written.isUndefined() && written != QJsonValue("")) {
                    values[field.key] = readField(field, written, m_variables, m_experiment.directory);
                    warnOfCredentials(here, field, written);
                    warnOfQuoting(here, field, values[field.key].toString());
                } else if (field.required && !meant.contains(field.key)) {
                    report(here, Text::tr("`%1` is missing; for example %2").arg(here.path(), exampleLine(field)));
                }
            } catch (const UnsetVariable& unset) {
                m_unset.append({here, unset});
            } catch (const InputError& error) {
                report(here, error.message());
            }
        }
        if (place.item < 0 &&
            !(place.section == QLatin1String(section::workload) && values.value("optional").toBool())) {
            for (const auto& [where, unset] : std::exchange(m_unset, {})) {
                report(where, unset.message());
            }
        }
        return {values, fields};
    }

    QJsonArray readEntryList(const Place& list, const Field& field) {
        const QJsonValue written = m_document.value(list);
        const QJsonArray entries = written.toArray();
        if (!written.isArray() ||
            std::any_of(entries.begin(), entries.end(), [](const QJsonValue& entry) { return !entry.isObject(); })) {
            throw InputError(Text::tr("start each %1 with [[%2.%1]], in double brackets").arg(field.key, list.section));
        }
        if (static_cast<double>(entries.size()) > field.maximum) {
            throw InputError(Text::tr("a workload takes at most %1 of [[%2.%3]]")
                                 .arg(formatNumber(field.maximum), list.section, field.key));
        }
        QJsonArray values;
        for (int item = 0; item < entries.size(); ++item) {
            values << readTable(list.entry(item)).json();
        }
        return values;
    }

    /// Only an optional workload leaves unset variables unreported.
    bool skipIfUnset(const Place& place, const QString& name) {
        QStringList variables;
        for (const auto& [where, unset] : std::exchange(m_unset, {})) {
            variables << unset.name;
        }
        variables.removeDuplicates();
        if (!variables.isEmpty()) {
            m_experiment.skippedWorkloads << name;
            m_warnings.append({place, m_document.line(place),
                               Text::tr("The optional workload `%1` is skipped, because the environment lacks %2")
                                   .arg(name, variables.join(", "))});
        }
        return !variables.isEmpty();
    }

    void warnOfCredentials(const Place& place, const Field& field, const QJsonValue& written) {
        const QJsonObject entries =
            field.type == FieldType::TextMap ? written.toObject() : QJsonObject{{field.key, written}};
        for (const QString& name : entries.keys()) {
            const QString text = plainText(entries[name]);
            // A workload's `api_key` only names the secret, and a default for a variable is there to be seen.
            if (namesCredential(name) && field.key != u"api_key" && field.key != u"series" && field.key != u"extract" &&
                field.type != FieldType::Boolean && !text.contains("{{") && !text.contains("${env:") &&
                !m_variables.expand(text).secret) {
                m_warnings.append({place, m_document.line(place),
                                   Text::tr("`%1` looks like a credential and would be stored with the run; take it "
                                            "from the environment with ${env:NAME}")
                                       .arg(name)});
            }
        }
    }

    /// It is no error, since a shell that is given such text does fill it in.
    void warnOfQuoting(const Place& place, const Field& field, const QString& command) {
        static const QRegularExpression quoted(R"(\\.|"(?:\\.|[^"\\])*+"|('[^']*+'))");
        for (const auto& match : quoted.globalMatch(field.type == FieldType::Command ? command : QString())) {
            if (match.captured(1).contains("${KNEEPOINT_VALUE_") &&
                !command.first(match.capturedStart()).trimmed().endsWith("-c")) {
                return m_warnings.append(
                    {place, m_document.line(place),
                     Text::tr(
                         "`%1` has a variable in single quotes, where the shell does not fill it in; use double quotes")
                         .arg(place.path())});
            }
        }
    }

    void readStages() {
        const qsizetype problemsBefore = m_problems.size();
        const Settings stages = readTable({section::stages});
        m_experiment.levels = stages.integers("levels");
        m_experiment.timing = {stages.duration("warmup"), stages.duration("duration")};
        m_experiment.cooldown = stages.duration("cooldown");
        m_experiment.repeats = stages.integer("repeats");
        m_experiment.eachWorkload = stages.flag("each_workload");
        m_experiment.stopWhenDegraded = stages.flag("stop_when_degraded");
        if (m_problems.size() == problemsBefore) {
            readSearch(stages);
        }
    }

    void readSearch(const Settings& stages) {
        const Place levels{section::stages, -1, "levels"};
        const SearchSpec search{stages.integer("search.from"), stages.integer("search.to"),
                                stages.number("search.precision_percent")};
        if (search.from == 0 && search.to == 0) {
            if (!stages.has("levels")) {
                report(levels, Text::tr("`stages.levels` is missing; for example levels = [1, 5, 10, 25, 50]"));
            }
        } else if (stages.has("levels")) {
            report(levels, Text::tr("give either `levels` or `search`, not both"));
        } else if (search.from == 0 || search.to <= search.from) {
            report(levels.at("search.to"),
                   Text::tr("a search needs `from` and a higher `to`; for example search = { from = 10, to = 5000 }"));
        } else {
            m_experiment.search = search;
        }
    }

    /// Calls `keep` for each entry of the section that is valid.
    template <typename Keep>
    void readEntries(const QString& section, Keep keep) {
        for (int index = 0; index < std::min(m_document.count(section), mostTables); ++index) {
            const Place place{section, index};
            const qsizetype problemsBefore = m_problems.size();
            const Settings settings = readTable(place);
            const Kind* kind = kindAt(m_document, place, m_catalog);
            if (kind == nullptr && m_problems.size() == problemsBefore) {
                report(place.at("kind"), Text::tr("`kind` must be written out; it cannot be a variable"));
            }
            // "host" is the name of the probe that every run has.
            const QString name = settings.text("kind") == QLatin1String(hostProbe) && !settings.has("name")
                                     ? settings.text("on").section(':', 1).trimmed()
                                     : settings.text(settings.has("name") ? "name" : "kind");
            if (skipIfUnset(place, name) || m_problems.size() > problemsBefore || m_problems.size() >= mostProblems) {
                continue;
            }
            for (const Objection& objection : kind->check(settings)) {
                report({place.section, place.index, objection.key, objection.list, objection.item}, objection.message);
            }
            if (m_problems.size() == problemsBefore) {
                keep(place, *kind, claimName(place, name), settings);
            }
        }
    }

    QString claimName(const Place& place, const QString& name) {
        const bool reserved = isHostProbe(name) || name == QLatin1String(workersProbe);
        if (name.isEmpty() || reserved) {
            report(place.at("name"), Text::tr("the name `%1` is reserved; choose another").arg(name));
        } else if (m_names.contains(place.section + '.' + name)) {
            report(place.at("name"),
                   Text::tr("another %1 is named `%2`; give each its own `name`").arg(place.section, name));
        }
        m_names.insert(place.section + '.' + name);
        return name;
    }

    void readWorkloads() {
        if (m_document.count(section::workload) == 0 && !m_document.root()[section::workload].isObject()) {
            report({section::workload}, Text::tr("there is no workload; add a [[workload]] with a `kind`"));
        }
        readEntries(section::workload, [&](const Place& place, const Kind& kind, const QString& name,
                                           const Settings& settings) {
            const WorkloadSpec workload{name,
                                        kind.name,
                                        settings.integer("workers"),
                                        settings.has("level") ? std::optional(settings.integer("level")) : std::nullopt,
                                        settings,
                                        kind.traits(settings),
                                        place,
                                        {},
                                        fileKeysOf(kind, settings)};
            const int highest =
                std::ranges::max(m_experiment.levels + QList{m_experiment.search.value_or(SearchSpec()).to});
            if (workload.fixedLevel.value_or(highest) > workload.traits.highestLevel) {
                report(workload.fixedLevel ? place.at("level")
                                           : Place{section::stages, -1, m_experiment.search ? "search.to" : "levels"},
                       Text::tr("workload `%1` takes levels up to %2")
                               .arg(name, QString::number(workload.traits.highestLevel)) +
                           workload.traits.highestLevelReason);
            }
            const int lowest = m_experiment.search ? m_experiment.search->from
                                                   : std::ranges::min(m_experiment.levels + QList{highestLevel});
            if (workload.fixedLevel.value_or(lowest) < workload.traits.lowestLevel) {
                report(workload.fixedLevel ? place.at("level")
                                           : Place{section::stages, -1, m_experiment.search ? "search.from" : "levels"},
                       Text::tr("workload `%1` takes levels from %2")
                           .arg(name, QString::number(workload.traits.lowestLevel)));
            }
            m_experiment.workloads.append(workload);
            if (const Millis ramp = workload.traits.rampTime;
                ramp > m_experiment.timing.warmup + m_experiment.timing.duration / 10) {
                m_warnings.append({place, m_document.line(place),
                                   Text::tr("With its think time, `%1` needs %2 to reach its full load, so its figures "
                                            "will be low; make the warm-up that long")
                                       .arg(name, formatDuration(ramp))});
            }
        });
        if (m_experiment.workloads.isEmpty() && m_problems.isEmpty()) {
            report({section::workload}, Text::tr("%1, which leaves no workload").arg(m_warnings.last().message));
        }
        if (m_experiment.turns().size() * m_experiment.levels.size() * m_experiment.repeats > mostStages) {
            report({section::stages, -1, "levels"}, Text::tr("this makes more than %1 stages").arg(mostStages));
            m_experiment.levels.clear();
        }
    }

    void readProbes() {
        readEntries(
            section::probe, [&](const Place& place, const Kind& kind, const QString& name, const Settings& settings) {
                m_experiment.probes.append(
                    {name, kind.name, settings, kind.givesCpu(settings), place, {}, fileKeysOf(kind, settings)});
            });
    }

    void readSites() {
        m_experiment.remote = readTable({section::remote});
        for (const Problem& problem : placeOnSites(m_experiment)) {
            report(problem.place, problem.message);
        }
    }

    void readDrill() {
        readEntries(section::check,
                    [&](const Place& place, const Kind& kind, const QString& name, const Settings& settings) {
                        m_experiment.checks.append({name, kind.name, settings, place});
                    });
        for (int index = 0; index < std::min(m_document.count(section::action), mostTables); ++index) {
            const Place place{section::action, index};
            const Settings action = readTable(place);
            m_experiment.actions.append({action.text("name"), action.text("command"), action.duration("at"),
                                         action.has("level") ? std::optional(action.integer("level")) : std::nullopt,
                                         place});
        }
    }

    /// Until a value is chosen, the first stands in.
    void readSweep(QJsonObject& definitions) {
        const Place place{section::sweep};
        m_variables = Variables(definitions, m_inputs.environment);
        const qsizetype problemsBefore = m_problems.size();
        const Settings table = readTable(place);
        const Sweep sweep{table.text("variable"), table.json()["values"].toVariant().toStringList()};
        if (m_document.table(place).isEmpty() || m_problems.size() > problemsBefore) {
            return;
        }
        if (sweep.variable.isEmpty() || sweep.values.isEmpty()) {
            report(place.at("variable"), Text::tr("a sweep needs a `variable` and its `values`"));
        } else if (!compactJson(m_document.root()).contains(("${" + sweep.variable + '}').toUtf8())) {
            report(place.at("variable"),
                   Text::tr("nothing uses ${%1}, so every run would be the same").arg(sweep.variable));
        } else if (!m_overridden.contains(Place{section::variables, -1, sweep.variable}.path())) {
            definitions[sweep.variable] = sweep.values.first();
            m_experiment.sweep = sweep;
        }
    }

    void readHooks() {
        const Settings hooks = readTable({section::hooks});
        m_experiment.hooks = {hooks.text("before_run"), hooks.text("before_stage"), hooks.text("after_stage"),
                              hooks.text("after_run"), hooks.duration("timeout")};
        m_experiment.shellEnvironment = m_variables.shellEnvironment();
    }

    const ExperimentInputs& m_inputs;
    const Catalog& m_catalog;
    Document m_document;
    Variables m_variables;
    Experiment m_experiment;
    Problems m_problems;
    Problems m_warnings;
    QHash<QString, QString> m_overridden;
    QSet<QString> m_names;
    QList<std::pair<Place, UnsetVariable>> m_unset;
};

} // namespace

Resolution resolve(const ExperimentInputs& inputs, const Catalog& catalog) {
    return Resolver(inputs, catalog).run();
}

QString describe(const Problems& problems, const QString& path) {
    QStringList lines;
    for (const Problem& problem : problems) {
        QStringList where;
        if (!path.isEmpty()) {
            where << path;
        }
        if (problem.line > 0) {
            where << (path.isEmpty() ? Text::tr("Line %1").arg(problem.line) : QString::number(problem.line));
        }
        lines << (where.isEmpty() ? problem.message : QString(where.join(':') + ": " + problem.message));
    }
    return lines.join('\n');
}

} // namespace kneepoint
