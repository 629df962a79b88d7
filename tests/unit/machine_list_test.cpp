#include "core/import/machine_list.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {
namespace {

MachineList machinesFrom(const QByteArray& text) {
    return readMachineList(Workspace().write("machines.csv", text));
}

class MachineListTest : public QObject {
    Q_OBJECT

private slots:
    void aPriceListReadsTheSameHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << QByteArray("name,cores,memory,price ($/month)\nsmall,2,0.5,24.5\nlarge,16,64,1200");
        QTest::newRow("a title, empty rows and semicolons")
            << QByteArray("\xEF\xBB\xBFOffer\r\n\r\nNAME;vCPU;RAM;Price $ per month\r\nsmall;2;0,5;24,5\r\n;;;\r\n"
                          "large;16;64;1200\r\n");
        QTest::newRow("units in the cells")
            << QByteArray("Instance type,vCPUs,Memory,Zone,Cost\nsmall,2 vCPUs,512 MiB,a,$24.50/mo\n"
                          "large,16 vCPUs,64 GiB,b,\"$1,200.00/mo\"");
    }

    void aPriceListReadsTheSameHoweverItWasSaved() {
        QFETCH(QByteArray, text);
        const MachineList list = machinesFrom(text);
        QCOMPARE(list.machines.size(), 2);
        QCOMPARE(list.machines[0].name, "small");
        QCOMPARE(list.machines[0].memoryGib, 0.5);
        QCOMPARE(list.machines[0].price, 24.5);
        QCOMPARE(list.machines[1].cores, 16);
        QCOMPARE(list.machines[1].price, 1200);
        QCOMPARE(list.terms.currency, "$");
        QCOMPARE(list.terms.period, Period::Month);
    }

    void aRowOfTotalsIsNoMachine() { QCOMPARE(machinesFrom("name,cores\na,2\nb,4\nTotal,6").machines.size(), 2); }

    void bytesAreNotBitsAndAQuotaIsNoSpeed() {
        const QList<Machine> machines =
            machinesFrom("vCPUs,Bandwidth,On-Demand hourly rate\n2,3 TB,$0.03\n4,125 MB/s,$0.06\n8,2 Gbps,$0.1")
                .machines;
        QCOMPARE(machines[0].mbitPerSecond, std::nullopt);
        QCOMPARE(machines[1].mbitPerSecond, 1000);
        QCOMPARE(machines[2].mbitPerSecond, 2000);
        QCOMPARE(machines[0].price, 0.03);
    }

    void theWordsOfACloudsPriceListAreNotMisread() {
        QCOMPARE(machinesFrom("cores,price,Reserved (1 yr)\n2,30,22").machines[0].reservedPercent, 0);
        QCOMPARE(machinesFrom("cores,price,Reserved\n2,$30,$22").machines[0].reservedPercent, 0);
        QCOMPARE(machinesFrom("cores,price,Reserved\n2,$30,22%").machines[0].reservedPercent, 22);
        QCOMPARE(machinesFrom("cores,Monthly cost (730 hours)\n2,$30").terms.period, Period::Month);
        QCOMPARE(machinesFrom("cores,Price (1-year term) per month\n2,$30").terms.period, Period::Month);
    }

    void whatCannotBeComparedIsRefused() {
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores,price per core\n2,$10"); }), "a whole machine");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores,Cost for 3 years\n2,3600"); }), "a whole machine");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("name,price\na,1"); }), "`cores`");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores,price\n2,$1/hour\n4,$90/month"); }), "line 3");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores,price\n2,$50\n4,40 EUR"); }), "another currency");
        QCOMPARE(machinesFrom("cores,price (USD)\n2,$50").terms.currency, "USD");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores,hourly,monthly\n2,1,700"); }), "keep one");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores\n2\nmany"); }), "line 3");
        VERIFY_CONTAINS(errorOf([] { machinesFrom("cores\n" + QByteArray("2\n").repeated(2001)); }), "2000");
    }
};

KNEEPOINT_SUITE(MachineListTest);

} // namespace
} // namespace kneepoint::test

#include "machine_list_test.moc"
