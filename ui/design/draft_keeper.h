#pragma once

#include <QLockFile>
#include <optional>

namespace kneepoint::ui {

/// Keeps a copy of the unsaved experiment on disk, so that it survives a crash. Each window has its own.
class DraftKeeper {
public:
    struct Kept {
        QString text;
        QString path;
    };

    DraftKeeper();

    void keep(const Kept& draft) const;
    void forget() const;
    /// Takes over the newest draft of a window that is no longer running.
    [[nodiscard]] std::optional<Kept> recover() const;

private:
    QString m_file;
    QLockFile m_lock;
};

} // namespace kneepoint::ui
