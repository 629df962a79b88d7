#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kneepoint {

/// Measures a body and looks for a text in it as it streams past, keeping no more than that text's length.
class BodyScanner {
public:
    /// `wanted` must outlive the scanner.
    explicit BodyScanner(std::string_view wanted = {}) : m_wanted(wanted), m_matched(wanted.empty()) {}

    void feed(std::string_view piece) {
        m_bytes += static_cast<std::int64_t>(piece.size());
        if (m_matched) {
            return;
        }
        m_window += piece;
        m_matched = m_window.find(m_wanted) != std::string::npos;
        if (m_window.size() > m_wanted.size()) {
            m_window = m_window.substr(m_window.size() - m_wanted.size());
        }
    }

    [[nodiscard]] bool matched() const { return m_matched; }
    [[nodiscard]] std::int64_t bytes() const { return m_bytes; }

private:
    std::string_view m_wanted;
    std::string m_window;
    bool m_matched;
    std::int64_t m_bytes = 0;
};

} // namespace kneepoint
