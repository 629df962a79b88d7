#include "core/catalog/catalog.h"
#include "core/catalog/templates.h"
#include "core/experiment/document.h"
#include "core/experiment/toml_comments.h"
#include "core/experiment/toml_writer.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace kneepoint::test {
namespace {

constexpr auto commented = R"(# The shop.

name = 'shop # one' # Short.

[[workload]]
KIND = "journey"
# First log in.
[[workload.step]]
url = "/login#form" # Twice a day.
body = """
# Not a comment.
"""
# Then pay.
[[workload.step]]
url = "/pay"

[limits]
# The contract says so.
p95_ms = 300
# The end.
)";

QString afterEdit(const QString& toml, const std::function<void(Document&)>& edit) {
    const Document before = Document::parse(toml);
    Document edited = before;
    edit(edited);
    return withCommentsOf(before, toToml(edited, builtInCatalog()));
}

class TomlCommentsTest : public QObject {
    Q_OBJECT

    const KeyPath m_steps{section::workload, 0, "step"};

private slots:
    void eachStaysWithItsKey() {
        const QString toml =
            afterEdit(commented, [&](Document& document) { document.setValue(m_steps.entry(0).at("url"), "/in"); });
        QVERIFY(toml.startsWith("# The shop.\n\nname = \"shop # one\" # Short.\n"));
        VERIFY_CONTAINS(toml, "# First log in.\n[[workload.step]]\nurl = \"/in\" # Twice a day.\n");
        VERIFY_CONTAINS(toml, "# The contract says so.\np95_ms = 300\n# The end.\n");
        QCOMPARE(toml.count("Not a comment"), 1);
        QCOMPARE(afterEdit(toml, [](Document& document) { document.setTable({}, document.root()); }), toml);
    }

    void theyMoveAndGoWithTheirStep() {
        const QString moved = afterEdit(commented, [&](Document& document) {
            const QJsonObject login = document.table(m_steps.entry(0));
            document.setTable(m_steps.entry(0), document.table(m_steps.entry(1)));
            document.setTable(m_steps.entry(1), login);
        });
        VERIFY_CONTAINS(moved, "# Then pay.\n[[workload.step]]\nurl = \"/pay\"\n\n# First log in.\n");
        const QString removed =
            afterEdit(commented, [&](Document& document) { document.removeTable(m_steps.entry(0)); });
        VERIFY_CONTAINS(removed, "# Then pay.\n[[workload.step]]\nurl = \"/pay\"\n");
        QVERIFY(!removed.contains("First log in") && !removed.contains("Twice a day"));
    }

    void clearingAFieldLosesNone() {
        VERIFY_CONTAINS(afterEdit(commented,
                                  [](Document& document) {
                                      document.setValue({section::limits, -1, "p95_ms"}, QJsonValue::Undefined);
                                  }),
                        "# The contract says so.\n");
    }

    void everyTemplateKeepsItsCommentsAndItsValues() {
        const QRegularExpression comment("^#.*", QRegularExpression::MultilineOption);
        for (const auto& each : templates()) {
            Document renamed = each.document();
            renamed.setValue({section::top, -1, "name"}, "renamed");
            const QString toml = withCommentsOf(each.document(), toToml(renamed, builtInCatalog()));
            QCOMPARE(Document::parse(toml).root(), Document::parse(toToml(renamed, builtInCatalog())).root());
            for (const auto& match : comment.globalMatch(each.document().text())) {
                VERIFY_CONTAINS(toml, match.captured());
            }
        }
    }
};

KNEEPOINT_SUITE(TomlCommentsTest);

} // namespace
} // namespace kneepoint::test

#include "toml_comments_test.moc"
