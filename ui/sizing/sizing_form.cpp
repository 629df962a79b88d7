#include "ui/sizing/sizing_form.h"

#include "core/common/layout.h"
#include "core/metrics/reading.h"
#include "core/tables/sizing_answer.h"
#include "ui/sizing/typed_number.h"
#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace kneepoint::ui {

SizingForm::SizingForm()
    : m_form(new QFormLayout(this)), m_demand(addLine("demand", tr("Demand"), tr("e.g. 1500"),
                                                      tr("The load to buy for. It gives the nodes and their price."))),
      m_demandUnit(addChoice("demandUnit", tr("Demand in"))),
      m_growth(
          addLine("growth", tr("Growth (times)"), formatNumber(SizingRequest().growth), tr("Multiplies the demand."))),
      m_rooms(addLine("roomSize", tr("Room size"), tr("e.g. 5, or 2:60, 5:40"),
                      tr("People in a room, or a mix of sizes with their shares."))),
      m_layout(addLine("layout", tr("Layout"), tr("all, speaker or 5x5"), tr("Whom each person sees."))),
      m_headroom(addLine("headroom", tr("Highest use (%)"), formatNumber(SizingRequest().headroomPercent),
                         tr("Of CPU, or of whatever else limits an instance. The rest is headroom for peaks."))),
      m_spare(addLine("spare", tr("Spare nodes"), formatNumber(SizingRequest().spareNodes),
                      tr("So that the demand is still met when nodes fail."))),
      m_currency(addLine("currency", tr("Currency"), tr("e.g. $ or EUR"), tr("What the machines' prices are in."))),
      m_period(addChoice("period", tr("Prices are for"))), m_workload(addChoice("sizedWorkload", tr("Workload"))),
      m_probe(addChoice("sizedProbe", tr("CPU of"))), m_method(addChoice("model", tr("Cost model"))),
      m_scaling(addChoice("scaling", tr("More cores"))),
      m_base(addLine("base", tr("Base (cores)"), tr("e.g. 0.35"), tr("The cores used at no load."))),
      m_perUnit(addLine("perUnit", tr("Cores per unit"), tr("e.g. 0.006"),
                        tr("The cores for each track, or each request a second."))) {
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(4);
    // The first choice of these two stands for none, and the others follow their enum.
    m_demandUnit->addItem(tr("whatever suits the run"));
    for (const DemandUnit unit :
         {DemandUnit::Requests, DemandUnit::Journeys, DemandUnit::Users, DemandUnit::Participants}) {
        m_demandUnit->addItem(describe(unit, WorkUnit::Plain));
    }
    m_period->addItems({tr("no stated time"), tr("an hour"), tr("a month"), tr("a year")});
    m_method->addItems({tr("Least squares"), tr("Per-stage ratio"), tr("Typed coefficients")});
    m_scaling->addItems({tr("Help if CPU was the limit"), tr("Always help (assumed)")});
    showWhatApplies();
}

void SizingForm::addRunChoice(QComboBox* runs, QWidget* others) {
    QHBoxLayout* both = row({runs, others});
    both->setStretch(0, 1);
    m_form->insertRow(0, runs->accessibleName(), both);
}

QComboBox* SizingForm::addChoice(const QString& name, const QString& label) {
    QComboBox* box = choiceBox(name, label);
    m_form->addRow(label, box);
    connect(box, &QComboBox::activated, this, [this] {
        showWhatApplies();
        emit edited();
    });
    return box;
}

QLineEdit* SizingForm::addLine(const QString& name, const QString& label, const QString& placeholder,
                               const QString& help) {
    QLineEdit* line = lineEdit(name, label);
    line->setPlaceholderText(placeholder);
    line->setToolTip(plainToolTip(help));
    m_form->addRow(label, line);
    connect(line, &QLineEdit::textChanged, this, &SizingForm::edited);
    return line;
}

void SizingForm::setRun(const RunRecord& run) {
    const QStringList& probes = run.outline.probes;
    setChoices(m_workload, run.turns());
    // The first choice stands for no name: all of the target's probes.
    QStringList sources{probes.size() == 1 ? probes.first() : tr("Each tier")};
    sources += probes.size() > 1 ? probes : QStringList();
    if (!run.experimentText.isEmpty()) {
        sources << hostProbe;
    }
    setChoices(m_probe, sources);
    m_mayHaveRooms = std::ranges::none_of(run.outline.workloads, [](const WorkloadOutline& workload) {
        return (workload.workUnit == WorkUnit::Requests || workload.workUnit == WorkUnit::Connections) &&
               !workload.fixedLevel;
    });
    showWhatApplies();
}

void SizingForm::setRequest(const SizingRequest& request) {
    const QSignalBlocker quiet(this);
    const SizingRequest usual;
    const auto show = [](QLineEdit* line, double value, double placeholder) {
        line->setText(value == placeholder ? QString() : asTyped(value));
    };
    show(m_demand, request.demand.value_or(0), 0);
    show(m_growth, request.growth, usual.growth);
    show(m_headroom, request.headroomPercent, usual.headroomPercent);
    show(m_spare, request.spareNodes, usual.spareNodes);
    show(m_base, request.base, usual.base);
    show(m_perUnit, request.perUnit, usual.perUnit);
    QStringList rooms;
    for (const RoomMix::Share& share : request.rooms.shares) {
        rooms << QString::number(share.size) +
                     (request.rooms.shares.size() > 1 ? QString(':' + formatExactly(share.weight, 9)) : QString());
    }
    m_rooms->setText(rooms.join(", "));
    m_layout->setText(request.rooms.visible ? QString::number(*request.rooms.visible) : QString());
    m_demandUnit->setCurrentIndex(static_cast<int>(request.demandUnit.value_or(DemandUnit::Units)));
    m_method->setCurrentIndex(static_cast<int>(request.method));
    m_scaling->setCurrentIndex(request.assumeLinear ? 1 : 0);
    m_workload->setCurrentIndex(std::max(0, m_workload->findText(request.workload)));
    m_probe->setCurrentIndex(std::max(0, m_probe->findText(request.probe)));
    setPriceTerms(request.currency, request.period);
    showWhatApplies();
}

void SizingForm::setPriceTerms(const QString& currency, std::optional<Period> period) {
    m_period->setCurrentIndex(period ? static_cast<int>(*period) + 1 : 0);
    m_currency->setText(currency);
}

void SizingForm::showWhatApplies() {
    const bool typed = static_cast<CostMethod>(m_method->currentIndex()) == CostMethod::Typed;
    m_form->setRowVisible(m_workload, m_workload->count() > 1);
    m_form->setRowVisible(m_probe, m_probe->count() > 1);
    m_form->setRowVisible(m_scaling, !typed);
    m_form->setRowVisible(m_base, typed);
    m_form->setRowVisible(m_perUnit, typed);
    m_form->setRowVisible(m_rooms, m_mayHaveRooms);
    m_form->setRowVisible(m_layout, m_mayHaveRooms);
}

SizingRequest SizingForm::request(QList<Machine> machines) const {
    const auto number = [](const QLineEdit* line, const QString& unit = {}) {
        return typedNumber(line->text(), line->accessibleName(), unit);
    };
    SizingRequest request{.machines = std::move(machines), .method = static_cast<CostMethod>(m_method->currentIndex())};
    request.headroomPercent = number(m_headroom, "%").value_or(request.headroomPercent);
    if (request.method == CostMethod::Typed) {
        request.base = number(m_base).value_or(0);
        request.perUnit = number(m_perUnit).value_or(0);
    }
    if (m_mayHaveRooms) {
        request.rooms = {RoomMix::parseShares(m_rooms->text()), tilesInLayout(m_layout->text())};
    }
    request.assumeLinear = m_scaling->currentIndex() == 1;
    request.demand = number(m_demand);
    if (m_demandUnit->currentIndex() > 0) {
        request.demandUnit = static_cast<DemandUnit>(m_demandUnit->currentIndex());
    }
    request.growth = number(m_growth, "×").value_or(request.growth);
    request.spareNodes = number(m_spare).value_or(request.spareNodes);
    request.currency = m_currency->text().simplified();
    if (m_period->currentIndex() > 0) {
        request.period = static_cast<Period>(m_period->currentIndex() - 1);
    }
    request.workload = m_workload->currentText();
    request.probe = m_probe->currentIndex() > 0 ? m_probe->currentText() : QString();
    return request;
}

} // namespace kneepoint::ui
