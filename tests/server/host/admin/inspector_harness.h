// A small game in a simulator, with the admin's routes before it.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/admin/access.h"
#include "host/admin/inspector.h"
#include "host/admin/recording_playback.h"
#include "support/room_simulator.h"

namespace statecast::test {

using admin::Status;

inline constexpr std::string_view admin_token = "a-token-for-the-tests";

/// Entity 1 is the room, 2 a guard beside the players, and 3 a guard that no player sees.
inline const Files watch_files{{"game.yaml", R"(
game: watch
inputs: { move: stick }
room: hall.yaml
kinds: { player: player.yaml, night guard: guard.yaml }
players: { kind: player, at: [200, 0, 0] }
spawn:
  - { kind: night guard, at: [205, 0, 0] }
  - { kind: night guard, at: [-200, 0, 0] })"},
                               {"hall.yaml", "behaviour: hall\nstates: { Open: }"},
                               {"player.yaml", "behaviour: player\nstates: { Here: }"},
                               {"body.yaml", R"(
animator: body
clips: { Stand: { length: 1s, loop: true } }
layers: { Base: { states: { Stand: { clip: Stand } } } })"},
                               {"guard.yaml", R"(
behaviour: guard
animator: body.yaml
variables:
  noise: float
  count: int
  fidgets: bool
  name: text
  friend: entity
  mood: { type: enum, choices: [calm, angry] }
transitions:
  - { when: fidgets, run: { set: { count: count + 1 } } }
  - { event: poke, run: { set: { count: 0 } } }
states:
  Calm:
    transitions:
      - { to: Look, when: noise > 3 }
  Alert:
    transitions:
      - { to: Calm, when: noise <= 3, for: 1s }
    states: { Look: , "<img onerror=alert(1)>": })"}};

inline http::Response answer_admin(const http::Request& request, const admin::Access& access,
                                   FunctionRef<Json(admin::ApiCall&)> routes) {
  try {
    admin::ApiCall call = access.admit(request);
    if (!call.enter("rooms")) call.no_such_route();
    return http::json_response(routes(call));
  } catch (const admin::ApiError& error) {
    return admin::response_to(error);
  }
}

/// A room's game, and its whole recording if it has one.
class TestSession final : public admin::RecordedSession {
 public:
  explicit TestSession(const Content& content, std::filesystem::path recording = {})
      : content_(content), recording_(std::move(recording)) {}

  const Content& content() const override { return content_; }
  std::optional<Tick> recorded_from() const override {
    return recording_.empty() ? std::nullopt : std::optional{Tick{}};
  }
  void find_recording(OnFound then) override { then(recording_); }

  /// Answers a request, and waits for the jobs that it starts.
  Json answer(admin::Inspector& inspector, admin::ApiCall& call) {
    Json json = inspector.answer(call, {{jobs_, vocabulary_}});
    jobs_.settle();
    return json;
  }

 private:
  const Content& content_;
  std::filesystem::path recording_;
  Vocabulary vocabulary_ = Vocabulary::standard();
  rooms::BackgroundJobs jobs_{[] {}};
};

/// "3 [Alert/Look] Calm#0 noise=5": each entry's tick and leaves, and then its cause.
inline std::vector<std::string> lines_of(const Json& history) {
  const auto pairs = [](const Json& readings) {
    std::string text;
    for (const Json& reading : readings)
      text += " " + reading["name"].get<std::string>() + "=" + reading["value"].get<std::string>();
    return text;
  };
  std::vector<std::string> lines;
  for (const Json& entry : history["entries"]) {
    std::string line =
        fmt::format("{} [{}]", entry["tick"].dump(),
                    fmt::join(entry["entered"].get<std::vector<std::string>>(), " "));
    if (entry["cause"] != "transition")
      line += " " + entry[entry["cause"] == "order" ? "order" : "cause"].get<std::string>();
    for (const Json& candidate : entry["candidates"]) {
      if (candidate["taken"] == true)
        line += " " + candidate["transition"].get<std::string>() + pairs(candidate["readings"]);
    }
    if (const Json& event = entry["event"]; !event.is_null())
      line += " on " + event["name"].get<std::string>() + pairs(event["values"]);
    lines.push_back(entry["times"] == 1 ? line : line + " x" + entry["times"].dump());
  }
  return lines;
}

class InspectorHarness : public testing::Test {
 protected:
  explicit InspectorHarness(Content content = game_of(watch_files)) : ground(std::move(content)) {
    ground.observer = [this](std::span<const Command> commands) {
      if (const Reload* reload = reload_among(commands)) running_.game = reload->game;
      inspector.observe(commands);
    };
  }

  http::Response ask(std::string_view method, const std::string& path, std::string_view body = {}) {
    const std::string target = "/admin/rooms/main" + path;
    const std::string authorization = "Bearer " + std::string{admin_token};
    return answer({method, target, "127.0.0.1:7777", std::nullopt, authorization, body});
  }
  http::Response answer(const http::Request& request) {
    const admin::Access access{std::string{admin_token}, "Game.example"};
    return answer_admin(request, access, [this](admin::ApiCall& call) {
      if (!call.enter("main")) call.no_such_route();
      return session.answer(inspector, call);
    });
  }

  Json get(const std::string& path) { return granted(ask("GET", path)); }
  Json post(const std::string& path, std::string_view body = {}) {
    return granted(ask("POST", path, body));
  }

  /// As a room's runner would.
  void run(Ticks ticks = 1) {
    for (Ticks i = 0; i < ticks; ++i) {
      inspector.expire();
      ground.run();
    }
  }

  /// As the host would, without the inspector being asked.
  void set(std::uint32_t entity, const std::string& variable, Word word) {
    ground.room().order({Order::Type::SetVariable, {entity}, variable, {word}});
  }

  RoomSimulator ground;

 private:
  Content running_ = ground.content();

 protected:
  TestSession session{running_};
  admin::Inspector inspector{ground.room(), session};

 private:
  static Json granted(const http::Response& response) {
    if (response.status != Status::Ok) throw std::logic_error{*response.body};
    return Json::parse(*response.body);
  }
};

}  // namespace statecast::test
