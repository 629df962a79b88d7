#include "ui/sizing/sizing_form.h"

#include "core/common/layout.h"
#include "core/metrics/reading.h"
#include "ui/sizing/typed_number.h"
#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace kneepoint::ui {

SizingForm::SizingForm()
    : m_form(new QFormLayout(this)), m_workload(addChoice("sizedWorkload", tr("Workload"))),
      m_probe(addChoice("sizedProbe", tr("CPU of"))), m_method(addChoice("model", tr("Cost model"))),
      m_base(addLine("base", tr("Base (cores)"), tr("e.g. 0.35"), tr("The cores used at no load."))),
      m_perUnit(addLine("perUnit", tr("Cores per unit"), tr("e.g. 0.006"),
                        tr("The cores for each track, or each request a second."))),
      m_headroom(addLine("headroom", tr("Highest CPU use (%)"), formatNumber(SizingRequest().headroomPercent),
                         tr("The rest is headroom for peaks."))),
      m_rooms(addLine("roomSize", tr("Room size"), tr("e.g. 5, or 2:60, 5:40"),
                      tr("People in a room, or a mix of sizes with their shares."))),
      m_layout(addLine("layout", tr("Layout"), tr("all, speaker or 5x5"), tr("Whom each person sees."))),
      m_demand(addLine("demand", tr("Demand"), tr("optional"),
                       tr("Gives the nodes needed, with one spare: in participants if there is a room size, otherwise "
                          "in the table's units."))) {
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(4);
    m_method->addItems({tr("Least squares"), tr("Per-stage ratio"), tr("Typed coefficients")});
    showWhatApplies();
}

void SizingForm::addRunChoice(QComboBox* runs) {
    m_form->insertRow(0, runs->accessibleName(), runs);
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
    QStringList sources{probes.size() == 1 ? probes.first() : tr("All probes")};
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

void SizingForm::showWhatApplies() {
    const bool typed = static_cast<CostMethod>(m_method->currentIndex()) == CostMethod::Typed;
    m_form->setRowVisible(m_workload, m_workload->count() > 1);
    m_form->setRowVisible(m_probe, m_probe->count() > 1);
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
    request.demand = number(m_demand);
    request.workload = m_workload->currentText();
    request.probe = m_probe->currentIndex() > 0 ? m_probe->currentText() : QString();
    return request;
}

} // namespace kneepoint::ui
