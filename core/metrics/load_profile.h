#pragma once

#include "core/metrics/timing.h"

#include <QList>

class QJsonArray;
class QJsonObject;
class QJsonValue;

namespace kneepoint {

/// How the level moves from the start of a stage: in a straight line for as long as the ramp lasts, and then no more.
struct Slope {
    double from = 0;
    double to = 0;
    Millis ramp{0};

    static Slope flat(double level) { return {level, level}; }

    [[nodiscard]] double levelAt(Nanos offset) const;
    /// Where the level is a rate: how many events are due before `offset`, and when that many have been.
    [[nodiscard]] double eventsBefore(Nanos offset) const;
    [[nodiscard]] Nanos timeOf(double events) const;

    [[nodiscard]] QJsonObject toJson() const;
    static Slope fromJson(const QJsonValue& json);
};

/// One stage, as the workers carry it out.
struct Leg {
    StageTiming timing{};
    Slope slope{};
    /// Every client drops its connection as the measured window begins.
    bool reconnects = false;

    /// The most that the measured window asks for.
    [[nodiscard]] int highestMeasured() const;
};

/// The load of one set of workers against time. An ordinary stage is a profile of one leg. Offsets count from the
/// start, and the last leg's level goes on beyond its end.
class LoadProfile {
public:
    /// There must be at least one.
    explicit LoadProfile(QList<Leg> legs);
    LoadProfile(int level, StageTiming timing) : LoadProfile({Leg{timing, Slope::flat(level)}}) {}

    [[nodiscard]] const QList<Leg>& legs() const { return m_legs; }
    [[nodiscard]] int legAt(Nanos offset) const;
    [[nodiscard]] Millis startOf(int leg) const { return m_starts[leg]; }
    [[nodiscard]] Millis windowOf(int leg) const { return m_starts[leg] + m_legs[leg].timing.warmup; }
    [[nodiscard]] Millis end() const { return m_starts.last() + m_legs.last().timing.end(); }

    /// As `StageTiming` has them, with a new tick for each leg.
    [[nodiscard]] Phase phaseAt(Nanos offset) const;
    [[nodiscard]] Millis tickEnd(Millis offset) const;

    /// For levels that count users or clients, of whom there is always one.
    [[nodiscard]] int levelIn(int leg, Nanos offset) const;
    [[nodiscard]] int firstLevel() const { return levelIn(0, 0ns); }
    /// For levels that are a rate: when that many events have been due.
    [[nodiscard]] Nanos timeOf(double events) const;

    [[nodiscard]] QJsonArray toJson() const;
    /// Throws Error if it is empty or out of range.
    static LoadProfile fromJson(const QJsonValue& json, int highestLevel);

private:
    QList<Leg> m_legs;
    QList<Millis> m_starts;
    QList<double> m_eventsBefore;
};

} // namespace kneepoint
