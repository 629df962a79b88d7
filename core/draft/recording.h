#pragma once

#include <QDateTime>
#include <QJsonObject>
#include <QStringList>

namespace kneepoint {

using NamedTexts = QList<std::pair<QString, QString>>;

/// The first text of that name in any letter case.
inline QString textNamed(const NamedTexts& texts, const QString& name) {
    const auto found = std::ranges::find_if(
        texts, [&](const auto& each) { return each.first.compare(name, Qt::CaseInsensitive) == 0; });
    return found == texts.end() ? QString() : found->second;
}

/// A shell variable in a curl command is kept as its name between these.
constexpr QChar variableStart(0xE000);
constexpr QChar variableEnd(0xE001);

/// A request as a browser or a curl command gave it, secrets included.
struct RecordedRequest {
    QString method{};
    QString url{};
    NamedTexts headers{};
    QString body{};
    /// The keys of the `http` workload that curl's options stand for.
    QJsonObject settings{};

    /// The rest is known only from a HAR file.
    int status = 0;
    NamedTexts replyHeaders{};
    QString replyBody{};
    QDateTime started{};
    double millis = 0;
};

struct Recording {
    QList<RecordedRequest> requests;
    /// What was left out.
    QStringList notes;
};

/// One or more commands, quoted for a POSIX shell or for Windows' cmd. Throws InputError.
Recording readCurlCommands(const QString& text);

/// Keeps the requests to the site itself, without its images, styles and scripts. Throws InputError.
Recording readHar(const QString& text);

} // namespace kneepoint
