#include "core/report/page_breaks.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>

namespace kneepoint {
namespace {

int pageOfLine(const QTextBlock& block) {
    const QTextDocument* document = block.document();
    return static_cast<int>(
        (document->documentLayout()->blockBoundingRect(block).top() + block.layout()->lineAt(0).y() + 1) /
        document->pageSize().height());
}

} // namespace

void keepHeadingsWithText(QTextDocument& document) {
    constexpr double leastRoomBelow = 70;
    const QAbstractTextDocumentLayout* layout = document.documentLayout();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 2 && document.pageCount() > 1 &&
            (pageOfLine(block.next()) > pageOfLine(block) ||
             layout->blockBoundingRect(block).bottom() + leastRoomBelow >
                 (pageOfLine(block) + 1) * document.pageSize().height())) {
            QTextBlockFormat format = block.blockFormat();
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

std::optional<RowBreak> findLoneRow(const QTextDocument& document) {
    qsizetype number = 0;
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        const auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr || table->format().headerRowCount() == 0) {
            continue;
        }
        QList<int> pages;
        for (int row = 1; row < table->rows(); ++row) {
            pages << pageOfLine(table->cellAt(row, 0).firstCursorPosition().block());
        }
        if (pages.size() > 1 && pages.count(pages.first()) == 1) {
            return RowBreak{number, 0};
        }
        if (pages.size() > 1 && pages.count(pages.last()) == 1) {
            return RowBreak{number, pages.size() > 3 ? pages.size() - 2 : 0};
        }
        ++number;
    }
    return std::nullopt;
}

} // namespace kneepoint
