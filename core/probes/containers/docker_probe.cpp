#include "core/probes/containers/docker_probe.h"

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/procfs.h"
#include "core/common/text.h"
#include "core/metrics/server_series.h"
#include "core/probes/carrier_meter.h"
#include "core/probes/containers/cgroup_files.h"
#include "core/probes/containers/docker_engine.h"
#include "core/probes/containers/oom_kill_counter.h"
#include "core/probes/contention_meter.h"
#include "core/probes/process_table.h"

#include <QRegularExpression>
#include <QUrl>

#include <condition_variable>
#include <map>

namespace kneepoint {
namespace {

constexpr qsizetype mostContainers = 64;
// Docker reports every second, and Podman every five.
constexpr Millis longestSilence = 7s;
constexpr Millis firstReportPatience = 1500ms;

Usage::Amount positive(double value) {
    return value > 0 ? std::optional(value) : std::nullopt;
}

/// A single request for stats takes the Engine up to two seconds, so the probe streams each container's stats.
class DockerProbe final : public Probe {
public:
    DockerProbe(Settings settings, std::shared_ptr<TargetProcesses> targets)
        : m_settings(std::move(settings)), m_targets(std::move(targets)) {}
    Q_DISABLE_COPY_MOVE(DockerProbe)

    ~DockerProbe() override {
        // All threads are asked to stop before any is joined, so that their waits overlap.
        m_events.request_stop();
        for (auto& [life, stream] : m_streams) {
            stream.request_stop();
        }
    }

    Gauges sample() override {
        const DockerEngine engine(m_settings.text("host"));
        const bool first = m_lives.isEmpty();
        QSet<int> pids;
        QList<Usage> replicas = findReplicas(engine, pids);
        m_targets->claim(this, pids);
        Gauges gauges = countChanges(replicas);
        addOpenFileLimit(gauges, pids);
        const ProcessTable table = pids.isEmpty() ? ProcessTable() : ProcessTable::read();
        const QSet<int> members = table.family(pids);
        if (!pids.isEmpty()) {
            m_contention.measure(gauges, members);
        }
        if (replicas.isEmpty()) {
            warn(Text::tr("no running container matches"));
        }
        const bool seesOomKills = admitWhatEngineHides(engine, replicas);
        std::unique_lock lock(m_mutex);
        m_reported.wait_for(lock, first ? firstReportPatience : 0ms,
                            [&] { return m_latest.size() >= replicas.size(); });
        const QMap<QString, double> oomKills = seesOomKills ? m_oomKills.take(replicas) : QMap<QString, double>();
        for (const auto& [name, kills] : oomKills.asKeyValueRange()) {
            addIncrease(gauges, series::oomKills, name, kills);
            if (kills > 0) {
                reportEvent({.kind = Event::Kind::OomKill, .subject = name});
            }
        }
        for (Usage& replica : replicas) {
            replica = withCounters(replica);
        }
        gauges.insert(m_meter.measure(replicas));
        reportRatesSince(m_meter.coversSince());
        lock.unlock();
        m_carriers.measure(gauges, table, members);
        describeReplicas(replicas, !pids.isEmpty());
        return gauges;
    }

private:
    /// Reports what Podman does not measure, and returns whether OOM kills can be seen.
    bool admitWhatEngineHides(const DockerEngine& engine, const QList<Usage>& replicas) {
        try {
            m_isPodman = m_isPodman ? *m_isPodman : engine.isPodman();
        } catch (const Error&) {
            // A proxy in front of the socket may let only some paths through.
            m_isPodman = false;
        }
        if (m_isPodman == false) {
            return true;
        }
        reportBlindSpot(
            Text::tr("Podman does not report throttling, and reports the rest every 5 s, so give stages 30 s or use a "
                     "`cgroup` probe"));
        if (std::ranges::all_of(replicas, [](const Usage& replica) { return replica.oomKills.has_value(); })) {
            return true;
        }
        reportBlindSpot(Text::tr("Podman does not report OOM kills either"));
        return false;
    }

    void describeReplicas(const QList<Usage>& replicas, bool seesProcesses) {
        QStringList names;
        std::ranges::transform(replicas, std::back_inserter(names), &Usage::name);
        const QString found =
            Text::tr("%n container(s): %1", nullptr, static_cast<int>(names.size())).arg(listOfNames(names));
        if (!names.isEmpty()) {
            reportFound(seesProcesses
                            ? m_carriers.describeWith(found)
                            : Text::tr("%1, but cannot see their threads, or what carries their traffic").arg(found));
        }
    }

    [[nodiscard]] QString filters() const {
        QStringList labels = m_settings.text("label").split(',', Qt::SkipEmptyParts);
        for (const QString key : {"project", "service"}) {
            if (m_settings.has(key)) {
                labels << "com.docker.compose." + key + '=' + m_settings.text(key);
            }
        }
        return QUrl::toPercentEncoding(
            compactJson({{"label", toJsonArray(labels, [](const QString& label) { return label.trimmed(); })}}));
    }

    [[nodiscard]] bool isWanted(const QString& name, const QJsonValue& labels) const {
        // `compose run` borrows a service's labels, but is none of its replicas.
        if (labels["com.docker.compose.oneoff"] == "True" && !m_settings.has("container")) {
            return false;
        }
        const QStringList patterns = m_settings.text("container").split(',', Qt::SkipEmptyParts);
        return patterns.isEmpty() || std::ranges::any_of(patterns, [&](const QString& pattern) {
                   return QRegularExpression::fromWildcard(pattern.trimmed()).match(name).hasMatch();
               });
    }

    /// Lists the matching containers with their names, lives and limits. For each one on this machine, it also reads
    /// the OOM kills and adds the first process to `pids`.
    QList<Usage> findReplicas(const DockerEngine& engine, QSet<int>& pids) {
        QList<Usage> replicas;
        for (const QJsonValue listed : engine.get("/containers/json?filters=" + filters()).array()) {
            const QString id = listed["Id"].toString();
            const QString name = listed["Names"][0].toString().section('/', -1);
            if (!isWanted(name, listed["Labels"]) || listed["State"] == "restarting") {
                continue;
            }
            if (replicas.size() == mostContainers) {
                throw Error(Text::tr("more than %1 containers match").arg(mostContainers));
            }
            const QJsonDocument details = engine.get("/containers/" + id + "/json");
            const QJsonValue limits = details["HostConfig"];
            const auto quota = positive(limits["NanoCpus"].toDouble() / 1e9);
            Usage& replica = replicas.emplace_back(
                Usage{.name = name,
                      .life = id + details["State"]["StartedAt"].toString(),
                      .quotaCores = quota ? quota
                                          : positive(limits["CpuQuota"].toDouble() /
                                                     positive(limits["CpuPeriod"].toDouble()).value_or(100'000)),
                      .memoryLimitBytes = positive(limits["Memory"].toDouble()),
                      .pidLimit = positive(limits["PidsLimit"].toDouble())});
            const QString cores = limits["CpusetCpus"].toString();
            replica.shared = {cores, coresInList(cores)};
            // The Engine may be on another machine, or in a virtual one.
            const int pid = details["State"]["Pid"].toInt();
            if (const QByteArray groups = procfs::read(QStringLiteral("/proc/%1/cgroup").arg(pid));
                groups.contains(id.toLatin1())) {
                pids << pid;
                replica.oomKills = cgroupFiles::oomKillsOfContainer(id, groups);
            }
            followStats(engine, id, replica.life);
        }
        followEvents(engine);
        forgetAllBut(replicas);
        return replicas;
    }

    void followStats(const DockerEngine& engine, const QString& id, const QString& life) {
        if (m_streams.contains(life)) {
            return;
        }
        m_streams[life] = engine.follow(
            "/containers/" + id + "/stats",
            [this, life](const QJsonObject& stats) {
                const std::scoped_lock lock(m_mutex);
                m_latest[life] = usageInStats(stats).value_or(Usage());
                m_reported.notify_all();
            },
            [this, life] {
                const std::scoped_lock lock(m_mutex);
                m_ended << life;
            });
    }

    void followEvents(const DockerEngine& engine) {
        if (m_followsEvents.exchange(true)) {
            return;
        }
        const QString wanted = QString(filters()).insert(3, QUrl::toPercentEncoding(R"("event":["oom"],)"));
        m_events = engine.follow(
            "/events?filters=" + wanted,
            [this](const QJsonObject& event) {
                const QJsonValue attributes = event["Actor"]["Attributes"];
                if (const QString name = attributes["name"].toString(); !name.isEmpty() && isWanted(name, attributes)) {
                    const std::scoped_lock lock(m_mutex);
                    m_oomKills.notice(name, Clock::now());
                }
            },
            [this] { m_followsEvents = false; });
    }

    /// A stream's thread is joined only once it has ended, because waiting for it would hold up this sample.
    void forgetAllBut(const QList<Usage>& replicas) {
        for (auto& [life, stream] : m_streams) {
            if (std::ranges::count(replicas, life, &Usage::life) == 0) {
                stream.request_stop();
            }
        }
        const std::scoped_lock lock(m_mutex);
        for (const QString& life : std::exchange(m_ended, {})) {
            m_streams.erase(life);
            m_latest.remove(life);
        }
    }

    /// A container that is replaced under its name counts as restarted.
    Gauges countChanges(const QList<Usage>& replicas) {
        Gauges gauges;
        QSet<QString> running;
        for (const Usage& replica : replicas) {
            const bool restarted = m_lives.value(replica.name, replica.life) != replica.life;
            addIncrease(gauges, "restarts", replica.name, restarted ? 1 : 0);
            if (restarted) {
                reportEvent({.kind = Event::Kind::Restart, .subject = replica.name});
            }
            m_lives[replica.name] = replica.life;
            running << replica.name;
        }
        for (const QString& name : std::exchange(m_running, running) - running) {
            reportEvent({.kind = Event::Kind::Gone, .subject = name});
        }
        return gauges;
    }

    [[nodiscard]] Usage withCounters(const Usage& replica) const {
        Usage usage = m_latest.value(replica.life);
        if (Clock::now() - usage.taken > longestSilence) {
            return replica;
        }
        usage.takeIdentityFrom(replica);
        return usage;
    }

    Settings m_settings;
    std::shared_ptr<TargetProcesses> m_targets;
    UsageMeter m_meter;
    ContentionMeter m_contention;
    CarrierMeter m_carriers{this, m_targets};
    std::optional<bool> m_isPodman;
    /// The last `Usage::life` of each container, keyed by name.
    QMap<QString, QString> m_lives;
    QSet<QString> m_running;
    std::atomic<bool> m_followsEvents = false;
    /// The mutex guards the next three members, which the streaming threads write.
    std::mutex m_mutex;
    QMap<QString, Usage> m_latest;
    OomKillCounter m_oomKills;
    QStringList m_ended;
    std::condition_variable m_reported;
    std::map<QString, std::jthread> m_streams;
    std::jthread m_events;
};

QList<Objection> checkDocker(const Settings& settings) {
    if (!settings.has("container") && !settings.has("label") && !settings.has("project") && !settings.has("service")) {
        return {{"container", Text::tr("give a `container`, a `label`, a `project` or a `service`")}};
    }
    return {};
}

/// Makes a function that lists the running containers' values of `label`, or their names if `label` is empty.
auto offersOf(const QString& label) {
    return [label](const QJsonObject& table) {
        QMap<QString, Offer> offers;
        for (const QJsonValue listed : DockerEngine(table["host"].toString()).get("/containers/json").array()) {
            const QString value =
                label.isEmpty() ? listed["Names"][0].toString().section('/', -1) : listed["Labels"][label].toString();
            offers[value] = {value, {value}};
        }
        offers.remove({});
        return offers.values();
    };
}

} // namespace

ProbeKind dockerKind() {
    const Fields fields{{.key = "container",
                         .label = Text::tr("Containers"),
                         .help = Text::tr("Container names, separated by commas. A * matches any text."),
                         .example = "web-*",
                         .offers = offersOf({})},
                        {.key = "project",
                         .label = Text::tr("Compose project"),
                         .example = "shop",
                         .offers = offersOf("com.docker.compose.project")},
                        {.key = "service",
                         .label = Text::tr("Compose service"),
                         .example = "web",
                         .offers = offersOf("com.docker.compose.service")},
                        {.key = "label",
                         .label = Text::tr("Labels"),
                         .help = Text::tr("Docker labels, separated by commas. A container must have them all."),
                         .example = "role=api",
                         .advanced = true},
                        {.key = "host",
                         .label = Text::tr("Docker host"),
                         .help = Text::tr("Without it: DOCKER_HOST, or the usual socket of Docker or Podman."),
                         .example = "unix:///var/run/docker.sock",
                         .advanced = true}};
    return {
        {.name = "docker", .label = Text::tr("Docker or Podman containers"), .fields = fields, .check = checkDocker},
        [](const Settings& settings, const std::shared_ptr<TargetProcesses>& targets) {
            return std::make_unique<DockerProbe>(settings, targets);
        }};
}

} // namespace kneepoint
