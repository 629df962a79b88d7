#pragma once

#include "core/common/enum_names.h"
#include "core/load/http/request_template.h"
#include "core/load/script/extraction.h"
#include "core/load/script/socket_message.h"

namespace kneepoint {

enum class StepKind { Http, WebSocket, Message, PhoenixJoin, PhoenixPush, LiveViewJoin, LiveViewEvent, Close };
constexpr EnumNames<StepKind, 8> stepKindName{
    {"http", "websocket", "message", "phoenix_join", "phoenix_push", "liveview_join", "liveview_event", "close"}};

struct Step {
    /// `number` counts from 1. Throws SettingsFault.
    Step(const Settings& step, const Settings& workload, int number);

    /// Returns the values that the step needs before it starts. Those in `expectedValues` are left out, because the
    /// step may extract them itself.
    [[nodiscard]] QStringList keys() const;

    Settings settings;
    StepKind kind;
    QString name;
    SeriesKey key;
    Millis thinkTime;
    /// Only steps with a `url` have a request.
    std::optional<RequestTemplate> request;
    /// Only steps that send or await a message on a socket use this.
    SocketMessage message;
    TextTemplate topic;
    TextTemplate payload;
    TextTemplate form;
    TextTemplate expectedBody;
    QList<int> expectedStatuses;
    bool followsRedirects;
    /// The key is the value's name, as `Values::keyOf` normalises it.
    QMap<QString, Extraction> extractions;
    TemplateMap expectedValues;
    /// A later step joins this page's LiveView.
    bool readsLivePage = false;
    bool keepsBody = false;
};

/// A journey lists its steps as indices into `Script::steps`.
struct Journey {
    QString name{};
    SeriesKey key{};
    int weight = 1;
    QList<int> steps{};
};

/// The settings of a `journey` workload, typed.
struct Script {
    /// Throws SettingsFault.
    explicit Script(const Settings& workload);

    /// The values that no earlier step extracts, and so must come from the accounts or the data.
    [[nodiscard]] QStringList keysFromFiles() const;
    [[nodiscard]] QStringList keysOfLogin() const;
    [[nodiscard]] bool loginUsesSequence() const;
    /// Returns the most users that rate mode may use, given `max_users` and the number of accounts.
    [[nodiscard]] int poolOf(std::optional<int> accounts) const;
    /// Returns a function from a stage's level to the number of users who log in before it starts. In rate mode,
    /// further users log in when they are needed.
    [[nodiscard]] std::function<int(int)> usersAtFirst(std::optional<int> accounts) const;
    /// Returns the think time between the steps of one journey, for the journey in which it is longest.
    [[nodiscard]] Millis thinkTimeWithin() const;
    /// Like `thinkTimeWithin`, but includes the pauses after the last step and after the journey.
    [[nodiscard]] Millis thinkTimeInAll() const;
    /// These two are the means over the mix of journeys.
    [[nodiscard]] Millis meanThinkTimeWithin() const;
    [[nodiscard]] Millis meanThinkTimeInAll() const;

    Settings settings;
    std::vector<Step> steps;
    /// The steps that each user takes once.
    Journey login;
    QList<Journey> journeys;
    /// These are the hosts that the steps name and those in `redirect_hosts`.
    QStringList hosts;
    bool byRate;
    bool listens = false;
    TemplateMap cookies;
    bool freshCookies;
    bool freshConnections;
    QList<int> reloginStatuses;
    std::optional<Millis> reloginEvery;
    Millis timeout;
    Millis thinkTime;
    std::size_t longestMessage;

private:
    void readSteps();
    void sortStepsIntoJourneys();
    /// A LiveView is joined with values from its page, so the step that loads the page has to keep the body.
    void markLivePages();
};

} // namespace kneepoint
