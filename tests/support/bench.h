#pragma once

#include <QList>
#include <QString>

#include <functional>

namespace kneepoint::test {

/// Keeps a process to one core, and whatever it starts from then on. Pid 0 is the calling thread.
void pinToCore(int core, qint64 pid = 0);

/// The CPU that the processes which `work` starts and waits for have used, with all that they started in turn.
double cpuSecondsOfChildren(const std::function<void()>& work);

/// "median (least to most)".
QString medianAndRange(const QList<double>& values, int decimals = 2);

/// Prints one figure with whether it meets its target, which `runBenchmark` remembers.
void report(const QString& figure, bool meetsTarget);

/// The exit status of a benchmark: 1 if `measure` threw or a target was missed.
int runBenchmark(const std::function<void()>& measure);

} // namespace kneepoint::test
