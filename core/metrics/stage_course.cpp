#include "core/metrics/stage_course.h"

#include "core/common/json.h"
#include "core/metrics/reading.h"

namespace kneepoint {

void StageCourse::Replies::merge(const Replies& more) {
    fastestMs = count == 0 ? more.fastestMs : std::min(fastestMs, more.fastestMs);
    count += more.count;
    totalMs += more.totalMs;
}

void StageCourse::Slice::merge(const Slice& more) {
    seconds += more.seconds;
    finished += more.finished;
    for (const auto& [key, each] : more.replies.asKeyValueRange()) {
        replies[key].merge(each);
    }
}

void StageCourse::add(const Frame& frame) {
    constexpr qsizetype mostSlices = 8;
    if (frame.span < shortestUsefulSpan) {
        return;
    }
    Slice tick{toSeconds(frame.span)};
    for (const Tally* tally : frame.tallies()) {
        tick.finished += (*tally)[counter::requests];
        for (const auto& [key, times] : tally->histograms.asKeyValueRange()) {
            if ((key.label == SeriesLabel::Step || key == histogram::latency) && times.count() > 0) {
                tick.replies[key].merge({times.count(), toMillis(*times.mean()) * static_cast<double>(times.count()),
                                         *times.percentileMillis(0)});
            }
        }
    }
    m_firstTick = m_firstTick.value_or(frame.sequence);
    m_slices[std::max(0, frame.sequence - *m_firstTick) / m_ticksEach].merge(tick);
    while (m_slices.size() > mostSlices) {
        const QMap<int, Slice> finer = std::exchange(m_slices, {});
        for (const auto& [index, slice] : finer.asKeyValueRange()) {
            m_slices[index / 2].merge(slice);
        }
        m_ticksEach *= 2;
    }
}

QJsonArray StageCourse::toJson() const {
    return toJsonArray(m_slices, [](const Slice& slice) {
        return QJsonObject{{"seconds", slice.seconds},
                           {"finished", slice.finished},
                           {"replies", toJsonObject(bySpelling(slice.replies), [](const Replies& replies) {
                                return QJsonArray{replies.count, replies.totalMs, replies.fastestMs};
                            })}};
    });
}

StageCourse StageCourse::fromJson(const QJsonValue& json) {
    const auto repliesFromJson = [](const QJsonValue& replies) {
        return Replies{replies[0].toInteger(), replies[1].toDouble(), replies[2].toDouble()};
    };
    StageCourse course;
    for (int index = 0; index < json.toArray().size(); ++index) {
        const QJsonValue slice = json[index];
        course.m_slices[index] = {slice["seconds"].toDouble(), slice["finished"].toInteger(),
                                  byKey(fromJsonObject(slice["replies"], repliesFromJson))};
    }
    return course;
}

} // namespace kneepoint
