#pragma once

#include <QString>

#include <array>
#include <optional>

namespace kneepoint {

/// The stored spellings of an enum whose values count up from zero.
template <typename Enum, std::size_t Count>
struct EnumNames {
    std::array<const char*, Count> names;

    [[nodiscard]] QString operator()(Enum value) const { return names.at(static_cast<std::size_t>(value)); }

    [[nodiscard]] std::optional<Enum> parse(const QString& name) const {
        for (std::size_t index = 0; index < Count; ++index) {
            if (name == QLatin1String(names[index])) {
                return static_cast<Enum>(index);
            }
        }
        return std::nullopt;
    }
};

} // namespace kneepoint
