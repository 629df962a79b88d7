#include "tests/support/gunicorn.h"

#include "core/probes/process_table.h"
#include "tests/support/loopback.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

namespace kneepoint::test {

Gunicorn::Gunicorn(int workers, int threads, const Postgres* database) : m_port(freePort()) {
    m_files.write("data", QByteArray(4096, 'x'));
    m_process.setWorkingDirectory(folder());
    m_process.setStandardErrorFile(m_files.path("log"));
    m_process.start("gunicorn",
                    {"--bind", QStringLiteral("127.0.0.1:%1").arg(m_port), "--workers", QString::number(workers),
                     "--threads", QString::number(threads), "--worker-connections", "4000", "--pythonpath",
                     dataFile("../peers"), "--env", "PYTHONDONTWRITEBYTECODE=1", "--env",
                     "DATABASE=" + (database != nullptr ? database->socketFolder() : QString()), "application:serve"});
    waitUntil([&] {
        return acceptsConnections(m_port) && ProcessTable::read().family({static_cast<int>(pid())}).size() > workers;
    });
}

} // namespace kneepoint::test
