#include "app/demo/api_server.h"
#include "app/demo/relay.h"
#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/program.h"
#include "core/common/text.h"

#include <QCommandLineParser>

#include <iostream>
#include <thread>

namespace kneepoint::demo {
namespace {

std::uint16_t portOf(const QCommandLineParser& parser, const QString& option) {
    bool valid = false;
    const std::uint16_t port = parser.value(option).toUShort(&valid);
    if (!valid) {
        throw InputError(Text::tr("--%1 takes a port from 0 to 65535.").arg(option));
    }
    return port;
}

[[noreturn]] void serve(const QCommandLineParser& parser) {
    const double cores = parser.value("cpu").toDouble();
    if (!(cores >= 0.02 && cores <= 64)) {
        throw InputError(Text::tr("--cpu takes a number of cores from 0.02 to 64."));
    }
    CpuBudget budget(cores);
    ApiServer api(portOf(parser, "http-port"), budget);
    Relay relay(portOf(parser, "relay-port"), budget);
    std::cout << compactJson({{"http", QStringLiteral("http://127.0.0.1:%1").arg(api.port())},
                              {"relay", QStringLiteral("127.0.0.1:%1").arg(relay.port())},
                              {"pid", QCoreApplication::applicationPid()},
                              {"cpu_cores", cores}})
                     .constData()
              << std::endl;
    std::thread([&api] { api.run(); }).detach();
    relay.run();
}

} // namespace
} // namespace kneepoint::demo

int main(int argc, char** argv) {
    using namespace kneepoint;
    const QCoreApplication application(argc, argv);
    initialiseProgram();
    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("A small target for Kneepoint on loopback: an HTTP API and an RTP relay "
                                              "that share one CPU budget. Prints its addresses as a line of JSON."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({{"cpu", Text::tr("The CPU budget in cores (default 0.4)."), "CORES", "0.4"},
                       {"http-port", Text::tr("The API's TCP port (default: any free one)."), "PORT", "0"},
                       {"relay-port", Text::tr("The relay's UDP port (default: any free one)."), "PORT", "0"}});
    try {
        if (!parser.parse(QCoreApplication::arguments())) {
            throw InputError(parser.errorText());
        }
        parser.process(application);
        demo::serve(parser);
    } catch (const Error& error) {
        std::cerr << error.what() << '\n';
        return exitStatusFor(error);
    }
}
