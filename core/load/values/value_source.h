#pragma once

#include "core/experiment/kind.h"
#include "core/experiment/worker_config.h"
#include "core/load/values/value_table.h"
#include "core/metrics/frame.h"

namespace kneepoint {

/// `accounts` and `share_accounts`.
Fields accountFields();
/// `[[workload.data]]`.
Field dataField();

/// Where a workload's values come from: a file with an account for each user, and data files that give a row to each
/// request, journey or connection.
class ValueSource {
public:
    /// Throws SettingsFault unless the files give every one of `keys` exactly once.
    ValueSource(const Settings& settings, QStringList keys);
    /// The same for one worker's share of a stage.
    ValueSource(const WorkerConfig& config, const QStringList& keys);

    /// Whether one of the files has that column.
    static bool offers(const Settings& settings, const QString& key);

    /// What the user with this number, counted from zero, starts out knowing.
    [[nodiscard]] Values valuesFor(int user) const;
    /// How many users can have an account of their own; empty if there is no such limit.
    [[nodiscard]] std::optional<int> mostUsers() const;
    void limit(WorkloadTraits& traits) const;

    [[nodiscard]] bool takesFromData(const QStringList& keys) const;
    /// A file whose rows are used once has none left for this worker. Nothing more may be drawn.
    [[nodiscard]] bool isExhausted() const { return numberOfDraw(m_drawnBefore + m_drawn) >= m_rowsToUseOnce; }
    /// Gives the next row of each data file, and seeds the user's dice.
    void draw(Values& values);
    /// Tells the runner of the draws, so that the next stage goes on from there.
    void collect(Frame& frame);

private:
    enum class Order { Random, Sequential, Unique };

    struct DataFile {
        ValueTable table;
        Order order;
    };

    [[nodiscard]] qint64 numberOfDraw(qint64 own) const { return own * m_workers + m_worker; }

    std::optional<ValueTable> m_accounts;
    bool m_sharesAccounts;
    std::vector<DataFile> m_data;
    qint64 m_rowsToUseOnce = std::numeric_limits<qint64>::max();
    int m_worker = 0;
    int m_workers = 1;
    std::uint64_t m_seed = 0;
    qint64 m_drawnBefore = 0;
    qint64 m_drawn = 0;
    qint64 m_reported = 0;
};

} // namespace kneepoint
