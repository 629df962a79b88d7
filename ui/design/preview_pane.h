#pragma once

#include "core/draft/reply_values.h"
#include "core/run/trial.h"

#include <QWidget>

class QTabWidget;

namespace kneepoint::ui {

class Label;
class PlanView;
class ReplyBrowser;
class TranscriptView;

/// What stands beside the form: the plan or the tried reply, the whole trial, and the file's text.
class PreviewPane : public QWidget {
    Q_OBJECT
public:
    PreviewPane(const Document& document, PlanView* plan, QWidget* text);

    /// Also for after an edit of that item.
    void follow(const KeyPath& item);
    /// `tried` is the experiment as it was when the trial began.
    void showTrial(const TrialOutcome& outcome, const Document& tried);
    /// Replies are kept by the places of their steps.
    void forgetReplies();
    void clear();

signals:
    void valueChosen(const kneepoint::ReplyPiece& value);

private:
    const Document& m_document;
    KeyPath m_item;
    PlanView* m_plan;
    QWidget* m_text;
    QTabWidget* m_tabs;
    QWidget* m_replyTab;
    Label* m_hint;
    ReplyBrowser* m_reply;
    TranscriptView* m_transcript;
    QHash<QString, QList<TraceEntry>> m_exchanges;
};

} // namespace kneepoint::ui
