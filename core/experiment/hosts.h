#pragma once

#include <QStringList>

class QUrl;

namespace kneepoint {

struct Experiment;

/// Judges by the spelling alone, so that asking sends nothing anywhere, not even to a name server.
bool isLoopback(const QString& host);

/// Returns the host in lower case, without an IPv6 address's brackets.
QString normalHost(const QString& host);

bool isHttpAddress(const QString& url);
bool usesTls(const QUrl& url);
/// The port that the address names, or else the usual one of its scheme.
int portOf(const QUrl& url);
int defaultPortOf(const QUrl& url);

/// The hosts other than loopback that the experiment would load.
QStringList remoteHosts(const Experiment& experiment);

} // namespace kneepoint
