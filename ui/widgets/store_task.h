#pragma once

#include "core/common/background.h"
#include "core/store/store.h"

namespace kneepoint::ui {

/// Uses the store off the window's thread. Unlike with a `LatestTask`, later work never replaces it.
inline void withStore(QObject* context, const QString& path, const std::function<void(Store&)>& work,
                      const std::function<void(const std::optional<QString>& failure)>& done) {
    runInBackground(
        context,
        [path, work] {
            Store store(path);
            work(store);
        },
        done);
}

} // namespace kneepoint::ui
