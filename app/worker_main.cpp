#include "core/common/program.h"
#include "core/common/text.h"
#include "core/load/worker.h"

#include <QCommandLineParser>

int main(int argc, char** argv) {
    using namespace kneepoint;
    const QCoreApplication application(argc, argv);
    initialiseProgram();
    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Generates the load of one stage for Kneepoint, which starts it. Reads "
                                              "its configuration on standard input and writes frames as JSON lines."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);
    return runWorker();
}
