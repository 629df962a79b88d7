#include "tests/support/private_network.h"
#include "tests/support/sfu.h"
#include "tests/support/suite.h"

#include <QCoreApplication>

#include <unistd.h>

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    if (geteuid() != 0) {
        return kneepoint::test::runSuites("An sshd and a Kubernetes node of our own take root.");
    }
    kneepoint::test::enterPrivateNetwork();
    qputenv("SFU_SECRET", kneepoint::test::Sfu::secret);
    return kneepoint::test::runSuites();
} catch (const kneepoint::Error& error) {
    qCritical("%s", error.what());
    return 1;
}
