// Real servers of the dice game, and the real clients that play it.
#pragma once

#include <gmock/gmock.h>
#include <statecast/client.h>

#include <deque>

#include "net/http/json.h"
#include "server/host/rooms/dice.h"
#include "support/loopback.h"
#include "support/program.h"

namespace statecast::test {

struct DiceClient {
  DiceClient(const std::string& url, const client::Options& options)
      : client(url, {.on_gap = [this](const client::Gap& gap) { gaps.push_back(gap); }}, options) {}

  /// As the server last said, or -1 while it has no player.
  std::int64_t rolls() const {
    if (client.game() == nullptr) return -1;
    const auto self = client.sample(client.game()->player, client.time());
    return self ? self->get_int("rolls").value() : -1;
  }

  std::vector<client::Gap> gaps;
  client::Client client;
};

struct Answer {
  explicit Answer(const std::string& response)
      : status(std::stoi(response.substr(response.find(' ')))),
        header(response.substr(0, response.find("\r\n\r\n"))),
        body(response.substr(header.size() + 4)) {}

  Json json() const { return Json::parse(body); }

  int status;
  std::string header;
  std::string body;
};

class ServerHarness : public testing::Test {
 protected:
  static constexpr const char* admin_token = "the-admin-of-these-tests";

  ServerHarness() {
    for (const auto& [name, text] : dice()) place.write("dice/" + name, text);
  }

  /// The name is that of its log.
  Served& serve(const std::string& name, const std::string& arguments) {
    return servers.emplace_back(
        place, fmt::format("dice --threads 3 --admin-token {} {}", admin_token, arguments), name);
  }
  void stop(Served& server) const {
    server.signal(SIGTERM);
    EXPECT_EQ(server.finish(), 0) << place.read(server.log);
  }

  static Answer ask(const Served& server, const std::string& line, const std::string& body = "") {
    return Answer{
        net::ask(server.url, line, body, fmt::format("Authorization: Bearer {}\r\n", admin_token))};
  }

  static double metric(const Served& node, const std::string& name) {
    const std::string text = ask(node, "GET /metrics").body;
    return std::stod(text.substr(text.find("\n" + name + " ") + name.size() + 2));
  }
  bool has_logged(const Served& server, std::string_view text) const {
    return place.read(server.log).find(text) != std::string::npos;
  }

  /// Serves a game whose room's machine also has these transitions, which may use faulty actions.
  void add_to_table(const std::string& transitions) {
    place.program = STATECAST_FAULTY_SERVER;
    place.write("dice/table.yaml", dice().at("table.yaml") + transitions + "\n");
  }

  /// For a server whose secret is in the file "secret".
  std::string token(const std::string& arguments) const {
    const std::string line = place.run("token --secret-file secret " + arguments).output;
    return line.substr(0, line.find('\n'));
  }

  DiceClient& join(const Served& server, const client::Options& options = {}) {
    DiceClient& player = players.emplace_back(server.url, options);
    EXPECT_TRUE(until([&] { return player.rolls() >= 0 || player.client.closure() != nullptr; }));
    return player;
  }

  bool until(const std::function<bool()>& condition) {
    return net::eventually([&] {
      for (DiceClient& player : players) player.client.update();
      return condition();
    });
  }

  /// Whether a roll of its own reaches its player, and comes back.
  testing::AssertionResult plays(DiceClient& player) {
    const std::int64_t before = player.rolls();
    player.client.send("roll");
    const bool rolled =
        until([&] { return player.rolls() > before || player.client.closure() != nullptr; });
    if (const auto* closure = player.client.closure())
      return testing::AssertionFailure() << closure->message;
    return testing::AssertionResult{rolled};
  }

  /// Verifies every recording under a folder, and returns their paths from it.
  std::vector<std::string> verified_recordings(const std::string& folder) const {
    std::vector<std::string> names;
    for (const auto& file : std::filesystem::recursive_directory_iterator{place.path(folder)}) {
      if (file.path().extension() != ".screc") continue;
      const Outcome replayed = place.run("replay '" + file.path().string() + "'");
      EXPECT_EQ(replayed.status, 0) << replayed.log;
      names.push_back(file.path().lexically_relative(place.path(folder)));
    }
    return names;
  }

  Workplace place;
  std::deque<Served> servers;
  std::deque<DiceClient> players;
};

}  // namespace statecast::test
