#include "ui/control/run_session.h"

#include "core/catalog/catalog.h"

namespace kneepoint::ui {

RunSession::RunSession(RunRequest request, const QString& storePath, QObject* parent)
    : QObject(parent), m_runner(new Runner(std::move(request), storePath, builtInCatalog())) {
    m_runner->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_runner, &QObject::deleteLater);
    m_thread.start();
}

RunSession::~RunSession() {
    m_thread.quit();
    m_thread.wait();
}

void RunSession::start() {
    QMetaObject::invokeMethod(m_runner, &Runner::start);
}

void RunSession::stop() {
    QMetaObject::invokeMethod(m_runner, &Runner::stop);
}

} // namespace kneepoint::ui
