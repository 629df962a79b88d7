#include "core/checks/sources.h"

#include "core/common/child_process.h"
#include "core/common/text.h"
#include "core/experiment/shell_command.h"
#include "core/metrics/server_series.h"

namespace kneepoint {
namespace {

constexpr qsizetype longestValue = 65'536;

QString readSeries(const Settings& settings, const Scene& scene) {
    const QString name = settings.text("series");
    const QMap<QString, double> values = series::valuesOf(scene.readings[settings.text("probe")]);
    if (!values.contains(name)) {
        throw Error(Text::tr("probe `%1` gave no `%2`").arg(settings.text("probe"), name));
    }
    return QString::number(values[name], 'g', 15);
}

} // namespace

Field probeField(bool required) {
    return {.key = "probe",
            .type = FieldType::Name,
            .label = Text::tr("Probe"),
            .help = Text::tr("The probe whose database or series is meant."),
            .example = "db",
            .required = required};
}

Field queryField(const QString& key, const QString& label, bool required) {
    return {.key = key,
            .type = FieldType::LongText,
            .label = label,
            .help = Text::tr("One statement, run in a read-only transaction."),
            .example = "SELECT count(*) FROM orders",
            .required = required,
            .runsCode = true};
}

Field commandField(const QString& help) {
    return {.key = "command", .type = FieldType::Command, .label = Text::tr("Command"), .help = help, .runsCode = true};
}

Fields sourceFields() {
    return {probeField(false),
            queryField("query", Text::tr("Query"), false),
            {.key = "series",
             .type = FieldType::Name,
             .label = Text::tr("Series"),
             .help = Text::tr("Instead of a query: what the probe reads."),
             .example = "replicas"},
            commandField(Text::tr("Instead of a probe: a shell command that prints the value."))};
}

QList<Objection> checkSource(const Settings& settings) {
    if (std::ranges::count_if(QStringList{"query", "series", "command"},
                              [&](const QString& key) { return settings.has(key); }) != 1) {
        return {{"query", Text::tr("give one of `query`, `series` and `command`")}};
    }
    if (settings.has("probe") == settings.has("command")) {
        return {{"probe", Text::tr("a `query` or a `series` needs a `probe`, and a `command` takes none")}};
    }
    return {};
}

QString readValue(const Settings& settings, const Scene& scene) {
    if (settings.has("series")) {
        return readSeries(settings, scene);
    }
    if (settings.has("command")) {
        QByteArray output;
        runCommand(settings.text("command"), scene, Channels::Output, [&](const QByteArray& piece) {
            output += piece;
            if (output.size() > longestValue) {
                throw Error(Text::tr("the command printed more than %1 KiB").arg(longestValue / 1024));
            }
        });
        return QString::fromUtf8(output).trimmed();
    }
    const QList<PgSession::Row> rows = runQuery(settings.text("query"), settings, scene);
    if (rows.size() != 1 || rows[0].size() != 1 || !rows[0][0]) {
        throw Error(Text::tr("the query must give one value that is not null"));
    }
    return *rows[0][0];
}

QList<PgSession::Row> runQuery(const QString& sql, const Settings& settings, const Scene& scene) {
    const Settings& database =
        std::ranges::find(scene.experiment.probes, settings.text("probe"), &ProbeSpec::name)->settings;
    return PgSession(database).query(sql, scene.experiment.hooks.timeout, scene.stop);
}

void runCommand(const QString& command, const Scene& scene, Channels channels,
                const std::function<void(const QByteArray&)>& onOutput) {
    constexpr int stepMillis = 50;
    const Instant deadline = Clock::now() + scene.experiment.hooks.timeout;
    ChildProcess process;
    setShellCommand(process, command, scene.experiment, scene.context);
    process.setProcessChannelMode(channels == Channels::Output ? QProcess::SeparateChannels : QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start();
    if (!process.waitForStarted()) {
        throw Error(Text::tr("the command could not be started (%1)").arg(process.errorString()));
    }
    QByteArray said;
    while (process.state() != QProcess::NotRunning) {
        if (scene.stop.stop_requested() || Clock::now() > deadline) {
            throw Error(scene.stop.stop_requested() ? Text::tr("it was stopped")
                                                    : Text::tr("the command did not end within %1")
                                                          .arg(formatDuration(scene.experiment.hooks.timeout)));
        }
        process.waitForFinished(stepMillis);
        const QByteArray output = process.readAllStandardOutput();
        said = (said + (channels == Channels::Output ? process.readAllStandardError() : output)).right(longestValue);
        onOutput(output);
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        throw CommandFailed(Text::tr("the command failed with status %1. %2")
                                .arg(process.exitCode())
                                .arg(QString::fromUtf8(said).trimmed().section('\n', -1))
                                .trimmed());
    }
}

} // namespace kneepoint
