#pragma once

#include "core/metrics/trace_entry.h"

#include <QByteArray>

namespace kneepoint {

/// Writes a line of the worker protocol. The worker exits if nobody reads it any more.
void writeLine(const QByteArray& line);

/// Adds a warning to the run, once.
void warn(const QString& message);

/// Keeps a value, such as an account's password, out of later transcripts and of what `withoutHidden` is given.
void hide(const QString& secret);
QString withoutHidden(QString text);

/// The transcript of a trial. Outside one, nothing here does anything.
namespace trace {

using enum TraceEntry::Mark;

void enable();
bool isEnabled();

void add(TraceEntry::Mark mark, const QString& text);
void addBytes(TraceEntry::Mark mark, QByteArrayView bytes);
/// An HTTP request or reply, whose head is shown even if its body is binary.
void addMessage(TraceEntry::Mark mark, QByteArrayView head, QByteArrayView body);

/// Writes what has been added. Until then, a value that turns out to be a secret can still be hidden in it.
void flush();

} // namespace trace

} // namespace kneepoint
