// A small game in a simulator, with the admin's routes before it.
#pragma once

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

class InspectorHarness : public testing::Test {
 protected:
  explicit InspectorHarness(Content content = game_of(watch_files)) : ground(std::move(content)) {
    ground.observer = [this](std::span<const Command> commands) { inspector.observe(commands); };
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
      return inspector.answer(call);
    });
  }

  Json get(const std::string& path) { return granted(ask("GET", path)); }
  Json post(const std::string& path, std::string_view body = {}) {
    return granted(ask("POST", path, body));
  }

  /// As the host would, without the inspector being asked.
  void set(std::uint32_t entity, const std::string& variable, Word word) {
    ground.room().order({Order::Type::SetVariable, {entity}, variable, {word}});
  }

  RoomSimulator ground;
  admin::Inspector inspector{ground.room()};

 private:
  static Json granted(const http::Response& response) {
    if (response.status != Status::Ok) throw std::logic_error{*response.body};
    return Json::parse(*response.body);
  }
};

}  // namespace statecast::test
