#include "core/common/program.h"
#include "core/common/time.h"
#include "tests/support/workspace.h"
#include <QCoreApplication>
#include <QJsonObject>
#include <QRandomGenerator>
#include <sys/resource.h>

namespace kneepoint::test {
namespace {

constexpr double allowedMib = 200;
constexpr qint64 gigabyte = 1'000'000'000;

/// Adds rows until the log is `size` bytes long, and returns how many it then has.
qint64 grow(QFile& log, qint64 size, qint64 rows) {
    QRandomGenerator random(1);
    for (QByteArray block; log.size() < size; log.write(std::exchange(block, {})), log.flush()) {
        for (const qint64 end = rows + 10'000; rows < end; ++rows) {
            const bool failed = rows % 100 == 0;
            block += QByteArray::number(1'700'000'000'000 + 5 * rows) + ',' +
                     QByteArray::number(random.bounded(30'000)) + ",page " + QByteArray::number(rows % 40) +
                     (failed ? ",500,Error,Thread Group 1-7,text,false,\"Expected 200,\nbut got 500\""
                             : ",200,OK,Thread Group 1-7,text,true,") +
                     ",5132,645,200,200,http://127.0.0.1:8080/api/orders,248,0,38\n";
        }
    }
    return rows;
}

/// A JMeter log of a gigabyte against its first quarter.
int measure() {
    const Workspace work;
    QFile log(work.write("big.jtl",
                         "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
                         "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n"));
    log.open(QIODevice::Append);
    QList<double> secondsEach;
    bool counted = true;
    for (qint64 rows = 0; const qint64 size : {gigabyte / 4, gigabyte}) {
        rows = grow(log, size, rows);
        const Instant start = Clock::now();
        const Exit exit = work.command({"import", "big.jtl", "--json"});
        const double seconds = toSeconds(Clock::now() - start);
        counted = counted && exit.json["stages"][0]["workloads"]["load"]["requests"].toInteger() == rows;
        secondsEach << seconds / static_cast<double>(rows);
        std::printf("%lld MB, %lld rows: %.1f s\n", log.size() / 1'000'000, rows, seconds);
    }
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    const double mib = static_cast<double>(children.ru_maxrss) / 1024;
    const double ratio = secondsEach[1] / secondsEach[0];
    std::printf("Time for each row, large to small: %.2f. Peak memory: %.0f MiB, %.2f of %.0f. Rows %s.\n", ratio, mib,
                mib / allowedMib, allowedMib, counted ? "equal" : "DIFFER");
    return counted && ratio < 1.3 && mib < allowedMib ? 0 : 1;
}

} // namespace

} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    kneepoint::initialiseProgram();
    return kneepoint::test::measure();
}
