#pragma once

#include "core/metrics/trace_entry.h"

#include <QPlainTextEdit>

namespace kneepoint::ui {

/// What a trial sent and received.
class TranscriptView : public QPlainTextEdit {
    Q_OBJECT
public:
    TranscriptView();

    /// Scrolls to the first failure.
    void setTranscript(const QList<TraceEntry>& transcript);

protected:
    void changeEvent(QEvent* event) override;

private:
    QList<TraceEntry> m_transcript;
};

} // namespace kneepoint::ui
