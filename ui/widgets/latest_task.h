#pragma once

#include "core/common/background.h"

#include <QObject>

namespace kneepoint::ui {

/// Runs queries and analysis off the window's thread, one at a time. Work asked for meanwhile replaces what was
/// waiting, and only the newest request's outcome is delivered.
class LatestTask : public QObject {
public:
    explicit LatestTask(std::function<void(const QString&)> failed) : m_failed(std::move(failed)) {}

    template <typename Work, typename Done>
    void run(Work work, Done done) {
        m_wanted = false;
        m_waiting = [this, work = std::move(work), done = std::move(done)] {
            inBackground(
                this, work,
                [this, done](auto& result) {
                    if (settle()) {
                        done(result);
                    }
                },
                [this](const QString& message) {
                    if (settle()) {
                        m_failed(message);
                    }
                });
        };
        if (!m_busy) {
            settle();
        }
    }

    void cancel() {
        m_wanted = false;
        m_waiting = nullptr;
    }

    [[nodiscard]] bool isBusy() const { return m_busy; }

private:
    /// Starts whatever is waiting. Returns whether the outcome that just came in is still wanted.
    bool settle() {
        m_busy = m_waiting != nullptr;
        const bool wanted = std::exchange(m_wanted, m_busy);
        if (m_busy) {
            std::exchange(m_waiting, nullptr)();
        }
        return wanted;
    }

    std::function<void(const QString&)> m_failed;
    std::function<void()> m_waiting;
    bool m_busy = false;
    bool m_wanted = false;
};

} // namespace kneepoint::ui
