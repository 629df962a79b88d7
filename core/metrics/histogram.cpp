#include "core/metrics/histogram.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kneepoint {
namespace {

constexpr std::uint64_t subBucketBits = 7;
constexpr std::uint64_t subBuckets = 1U << subBucketBits;
constexpr Nanos longest = 24h * 30;
constexpr std::int64_t largestCount = std::int64_t{1} << 40;

constexpr std::size_t bucketOf(Nanos value) {
    const auto nanos = static_cast<std::uint64_t>(value.count());
    const auto shift = static_cast<std::uint64_t>(std::bit_width(nanos | subBuckets)) - subBucketBits - 1;
    return shift * subBuckets + (nanos >> shift);
}

Nanos middleOf(std::size_t bucket) {
    const std::uint64_t shift = std::max<std::uint64_t>(bucket / subBuckets, 1) - 1;
    const std::uint64_t lowest = (bucket - shift * subBuckets) << shift;
    return Nanos(lowest + (std::uint64_t{1} << shift) / 2);
}

} // namespace

void Histogram::add(std::size_t bucket, std::int64_t count) {
    if (bucket >= m_buckets.size()) {
        m_buckets.resize(bucket + 1);
    }
    m_buckets[bucket] += count;
    m_count += count;
}

void Histogram::record(Nanos value) {
    value = std::clamp(value, 0ns, longest);
    add(bucketOf(value), 1);
    m_sum += static_cast<double>(value.count());
    m_min = std::min(m_min, value);
    m_max = std::max(m_max, value);
}

void Histogram::merge(const Histogram& other) {
    for (std::size_t bucket = other.m_buckets.size(); bucket-- > bucketOf(other.m_min);) {
        add(bucket, other.m_buckets[bucket]);
    }
    m_sum += other.m_sum;
    m_min = std::min(m_min, other.m_min);
    m_max = std::max(m_max, other.m_max);
}

std::optional<Nanos> Histogram::max() const {
    return m_count > 0 ? std::optional(m_max) : std::nullopt;
}

std::optional<Nanos> Histogram::mean() const {
    return m_count > 0 ? std::optional(Nanos(std::llround(m_sum / static_cast<double>(m_count)))) : std::nullopt;
}

std::optional<Nanos> Histogram::percentile(double percent) const {
    // The margin keeps 99.9 % of 1,000 at rank 999 although the product rounds upwards.
    const double exactRank = percent * static_cast<double>(m_count) / 100 - 1e-6;
    const auto rank = std::max<std::int64_t>(1, std::llround(std::ceil(exactRank)));
    if (rank >= m_count) {
        return max();
    }
    std::size_t bucket = bucketOf(m_min);
    for (std::int64_t seen = m_buckets[bucket]; seen < rank;) {
        seen += m_buckets[++bucket];
    }
    return std::clamp(middleOf(bucket), m_min, m_max);
}

std::optional<double> Histogram::percentileMillis(double percent) const {
    return m_count > 0 ? std::optional(toMillis(*percentile(percent))) : std::nullopt;
}

void Histogram::forEachBucket(const std::function<void(Nanos, std::int64_t)>& each) const {
    for (std::size_t bucket = m_count > 0 ? bucketOf(m_min) : 0; bucket < m_buckets.size(); ++bucket) {
        if (m_buckets[bucket] > 0) {
            each(std::clamp(middleOf(bucket), m_min, m_max), m_buckets[bucket]);
        }
    }
}

QJsonObject Histogram::toJson() const {
    if (m_count == 0) {
        return {};
    }
    QJsonArray buckets;
    std::size_t previous = 0;
    for (std::size_t bucket = bucketOf(m_min); bucket < m_buckets.size(); ++bucket) {
        if (m_buckets[bucket] > 0) {
            buckets << static_cast<qint64>(bucket - previous) << qint64{m_buckets[bucket]};
            previous = bucket;
        }
    }
    return {
        {"min_ns", qint64{m_min.count()}}, {"max_ns", qint64{m_max.count()}}, {"sum_ns", m_sum}, {"buckets", buckets}};
}

Histogram Histogram::fromJson(const QJsonObject& json) {
    Histogram histogram;
    if (json.isEmpty()) {
        return histogram;
    }
    const auto require = [](bool consistent) {
        if (!consistent) {
            throw Error(Text::tr("a histogram is inconsistent"));
        }
    };
    histogram.m_min = Nanos(json["min_ns"].toInteger(-1));
    histogram.m_max = Nanos(json["max_ns"].toInteger(-1));
    histogram.m_sum = json["sum_ns"].toDouble(-1);
    const QJsonArray buckets = json["buckets"].toArray();
    require(histogram.m_min >= 0ns && histogram.m_min <= histogram.m_max && histogram.m_max <= longest &&
            histogram.m_sum >= 0 && !buckets.isEmpty() && buckets.size() % 2 == 0);
    std::size_t bucket = 0;
    for (qsizetype index = 0; index < buckets.size(); index += 2) {
        const int step = buckets[index].toInt(-1);
        const qint64 count = buckets[index + 1].toInteger(-1);
        bucket += static_cast<std::size_t>(step);
        require(step >= (index == 0 ? 0 : 1) && count > 0 && count < largestCount &&
                bucket >= bucketOf(histogram.m_min) && bucket <= bucketOf(histogram.m_max));
        histogram.add(bucket, count);
    }
    return histogram;
}

} // namespace kneepoint
