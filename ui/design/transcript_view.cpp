#include "ui/design/transcript_view.h"

#include "core/run/trial.h"
#include "ui/theme.h"
#include "ui/widgets/parts.h"

namespace kneepoint::ui {

TranscriptView::TranscriptView() {
    setObjectName("transcript");
    setAccessibleName(tr("Transcript of the trial"));
    setReadOnly(true);
    setFont(fixedFont());
    setPlaceholderText(tr("“Try once” shows here each request, its reply, the values taken from it and its checks."));
    setRole(this, Role::Bare);
}

void TranscriptView::setTranscript(const QList<TraceEntry>& transcript) {
    using enum TraceEntry::Mark;
    clear();
    QTextCursor cursor(document());
    const auto write = [&](const QString& text, const QColor& colour, bool heading) {
        QTextCharFormat format;
        format.setForeground(colour);
        format.setFontWeight(heading ? QFont::Bold : QFont::Normal);
        cursor.insertText((heading && !cursor.atStart() ? "\n" : "") + text + '\n', format);
    };
    const QColor ink = palette().text().color();
    const QMap<TraceEntry::Mark, QColor> colours{{Heading, ink},
                                                 {Sent, colour::accent},
                                                 {Received, colour::muted},
                                                 {Passed, colour::good},
                                                 {Failed, colour::bad}};
    QString workload;
    std::optional<int> firstFailure;
    for (const TraceEntry& entry : transcript) {
        if (std::exchange(workload, entry.workload) != entry.workload) {
            write(tr("Workload %1").arg(workload), ink, true);
        }
        if (entry.mark == Failed && !firstFailure) {
            firstFailure = cursor.position();
        }
        write(signOf(entry.mark) + QString(entry.text).replace('\n', "\n  "), colours[entry.mark],
              entry.mark == Heading);
    }
    cursor.setPosition(firstFailure.value_or(0));
    setTextCursor(cursor);
    centerCursor();
}

} // namespace kneepoint::ui
