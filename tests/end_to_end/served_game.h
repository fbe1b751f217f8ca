// `statecast serve` with a small game, behind a proxy, and the real clients that join it.
#pragma once

#include <gmock/gmock.h>
#include <statecast/client.h>

#include <deque>

#include "end_to_end/proxy.h"
#include "support/loopback.h"
#include "support/program.h"

namespace statecast::test {

class ServedGame : public testing::Test {
 protected:
  static constexpr const char* secret = "the secret of these tests, and no others";

  ServedGame() {
    place.write("secret", std::string{secret} + "\n");
    place.write("game/game.yaml", R"(
game: field
level: { width: 2000, depth: 2000 }
inputs: { move: stick }
kinds: { player: player.yaml }
players:
  kind: player
  parameters: { user: text, rank: { type: int, trusted: true }, hat: bool }
  with: { user: join.user, rank: join.rank }
)");
    place.write("game/player.yaml", R"(
behaviour: player
variables:
  user: { type: text, visible_to: all }
  rank: { type: int, visible_to: all }
do: { move: { direction: input.move, speed: 5 } }
)");
  }

  void serve(const std::string& arguments) {
    server.emplace(
        place.command("serve game --port 0 --record a.screc " + arguments, "server log"));
    server->read_until("Serving field on ");
    server->output.clear();
    server->read_until("\n");
    ASSERT_THAT(server->output, testing::StartsWith("http")) << place.read("server log");
    url = server->output.substr(0, server->output.size() - 1);
    proxy.server_port = net::port_of(url);
  }

  void stop() {
    server->signal(SIGTERM);
    EXPECT_EQ(server->finish(), 0) << place.read("server log");
  }

  std::string token_for(const std::string& arguments) const {
    const Outcome made = place.run("token --secret-file secret " + arguments);
    EXPECT_EQ(made.status, 0) << made.log;
    return made.output.substr(0, made.output.find('\n'));
  }

  /// The whole response.
  std::string ask(const std::string& line, const std::string& body = "") const {
    return net::ask(url, line, body);
  }

  client::Client& join(const std::string& where, const client::Options& options = {}) {
    return clients.emplace_back(where, client::Callbacks{.on_gap = [this](auto&) { ++gaps; }},
                                options);
  }

  bool until(const std::function<bool()>& condition) {
    return net::eventually([&] {
      for (client::Client& each : clients) each.update();
      return condition();
    });
  }

  /// Whether its input moves it, as the server tells it.
  testing::AssertionResult plays(client::Client& player) {
    std::optional<double> start;
    const bool moved = until([&] {
      if (player.closure() != nullptr) return true;
      player.set_stick("move", 1, 0);
      client::Sample self;
      if (!player.sample_player(self)) return false;
      start = start.value_or(self.position().x);
      return self.position().x > *start + 1;
    });
    if (const auto* closure = player.closure())
      return testing::AssertionFailure() << closure->message;
    return testing::AssertionResult{moved};
  }

  client::Closure ending_of(const client::Client& player) {
    if (!until([&] { return player.closure() != nullptr; })) return {};
    return *player.closure();
  }

  Workplace place;
  Proxy proxy;
  std::optional<Process> server;
  std::string url;
  int gaps = 0;
  std::deque<client::Client> clients;
};

}  // namespace statecast::test
