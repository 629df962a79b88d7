#include "core/load/values/values.h"

#include <QRandomGenerator>
#include <QRegularExpression>

#include <fmt/compile.h>

namespace kneepoint {

QString Values::keyOf(const QString& name) {
    static const QRegularExpression decoration(R"([^\p{L}\p{N}$]+)");
    return name.toLower().remove(decoration);
}

const std::string* Values::find(const QString& key) const {
    const auto found = m_named.constFind(key);
    return found == m_named.constEnd() ? nullptr : &*found;
}

const std::string& Values::uuid() {
    // QUuid asks the system for every id, which costs as much as the rest of a request.
    thread_local Dice highBits(QRandomGenerator::system()->generate64());
    thread_local Dice lowBits(QRandomGenerator::system()->generate64());
    if (m_uuid.empty()) {
        const std::uint64_t high = highBits.next();
        const std::uint64_t low = lowBits.next();
        m_uuid.resize(36);
        fmt::format_to(m_uuid.data(), FMT_COMPILE("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}"), high >> 32U,
                       (high >> 16U) & 0xffffU, high & 0xfffU, (low >> 50U) | 0x8000U, low & 0xffffffffffffU);
    }
    return m_uuid;
}

} // namespace kneepoint
