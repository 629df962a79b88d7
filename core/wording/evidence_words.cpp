#include "core/wording/evidence_words.h"

#include "core/common/text.h"

namespace kneepoint {
namespace {

using enum Event::Kind;

constexpr qsizetype mostSentences = 3;

Phrase afterAction(const Event& event, const Evidence& evidence) {
    const Event* action = actionBefore(event, evidence);
    return action == nullptr ? Phrase(Text::tr("%1 s into the run"), toSeconds(event.at))
                             : Phrase(Text::tr("%1 s after `%2`"), toSeconds(event.at - action->at), action->subject);
}

} // namespace

const Event* actionBefore(const Event& event, const Evidence& evidence) {
    const auto found = std::find_if(evidence.events.rbegin(), evidence.events.rend(), [&](const Event& each) {
        return each.kind == Event::Kind::Action && each.at <= event.at;
    });
    return found == evidence.events.rend() ? nullptr : &*found;
}

QString describeSetback(const Check& check) {
    return (check.passed ? Text::tr("check `%1` failed: %2") : Text::tr("check `%1` could not be made: %2"))
        .arg(check.name, check.evidence);
}

Phrases describeEvidence(const RunRecord& run) {
    const Evidence& evidence = run.evidence;
    Phrases checks;
    for (const Check& check : evidence.checks) {
        if (check.passed != true && !run.message.contains(describeSetback(check))) {
            checks << Text::tr("The %1.").arg(describeSetback(check));
        }
    }
    Phrases drills;
    for (auto start = evidence.events.begin(); start != evidence.events.end(); ++start) {
        const bool outage = start->kind == Down;
        if (!outage && start->kind != Firing) {
            continue;
        }
        const auto end = std::find_if(start, evidence.events.end(), [&](const Event& each) {
            return each.source == start->source &&
                   (outage ? each.kind == Recovered : each.kind == Resolved && each.subject == start->subject);
        });
        const Phrase began(outage ? Text::tr("`%1` began to fail %2") : Text::tr("Alert %1 fired %2"),
                           outage ? start->source : start->subject, afterAction(*start, evidence));
        drills << (end == evidence.events.end() ? Phrase(outage ? Text::tr("%1, and was not seen to recover.")
                                                                : Text::tr("%1, and was not seen to resolve."),
                                                         began)
                                                : Phrase(outage ? Text::tr("%1, and recovered %2 s later.")
                                                                : Text::tr("%1, and resolved %2 s later."),
                                                         began, toSeconds(end->at - start->at)));
    }
    Phrases sentences = checks.mid(0, mostSentences) + drills.mid(0, mostSentences);
    if (sentences.size() < checks.size() + drills.size()) {
        sentences << Text::tr("The evidence has %1 more.").arg(checks.size() + drills.size() - sentences.size());
    }
    return sentences;
}

} // namespace kneepoint
