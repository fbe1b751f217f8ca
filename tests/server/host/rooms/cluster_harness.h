// Real nodes round a real etcd.
#pragma once

#include "server/host/rooms/etcd_server.h"
#include "server/host/rooms/server_harness.h"

namespace statecast::test {

inline constexpr std::uint32_t ticks_per_second = 30;

class Cluster : public ServerHarness {
 protected:
  Served& add_node(const std::string& arguments = "") {
    Served& node = serve(fmt::format("node {}", servers.size()),
                         fmt::format("--cluster {} --data data {}", etcd.url(), arguments));
    EXPECT_TRUE(until([&] { return metric(node, "statecast_cluster_nodes") > 0; }));
    return node;
  }
  /// The first has `main`.
  void add_three_nodes(const std::string& arguments = "") {
    for (int i = 0; i < 3; ++i) add_node(arguments);
    ASSERT_TRUE(until([&] { return metric(servers[0], "statecast_cluster_nodes") == 3; }));
  }

  /// The URL of the node that has the room, as `asked` knows it; empty if it knows of none.
  static std::string owner_of(const std::string& room, const Served& asked) {
    const Json rooms = ask(asked, "GET /admin/rooms").json()["rooms"];
    for (const Json& each : rooms) {
      if (each["name"] == room) return each["node"].is_null() ? asked.url : each.value("node", "");
    }
    return "";
  }
  Json record_of(const std::string& room) const {
    return Json::parse(etcd.get("/statecast/dice/rooms/" + room));
  }

  /// Two in `main`, one on each transport, that have played for a while.
  void join_pair(const Served& node) {
    for (const client::Transport transport :
         {client::Transport::WebSocket, client::Transport::Udp}) {
      DiceClient& player = join(node, {.transport = transport});
      player.client.set_stick("move", 1, 0);
      ASSERT_TRUE(plays(player));
      entities_.push_back(player.client.game()->player);
    }
    // Just before the recording's next write, when there is most to lose.
    ASSERT_TRUE(
        until([&] { return players[0].client.complete_tick() > 2 * ticks_per_second + 12; }));
  }

  /// Waits for the pair to be playing their own entities on another node. A client that has not got
  /// back in 10 s gives up. Returns the most ticks that either saw taken back.
  std::uint32_t await_pair() {
    const auto began = std::chrono::steady_clock::now();
    std::vector<std::uint32_t> seen(entities_.size());
    std::uint32_t lost = 0;
    EXPECT_TRUE(until([&] {
      bool are_back = true;
      for (std::size_t i = 0; i < seen.size(); ++i) {
        const DiceClient& player = players[i];
        if (player.client.is_lost() && player.gaps.empty()) seen[i] = player.client.complete_tick();
        are_back &=
            player.client.closure() != nullptr || (!player.gaps.empty() && player.rolls() >= 0);
      }
      return are_back;
    }));
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;

    const std::uint32_t resumed_from = record_of("main")["from"]["tick"];
    for (std::size_t i = 0; i < seen.size(); ++i) {
      EXPECT_EQ(players[i].rolls(), 1);
      EXPECT_TRUE(plays(players[i]));
      EXPECT_EQ(players[i].client.game()->player, entities_[i]);
      EXPECT_EQ(players[i].client.entities().size(), 3) << "no twins";
      EXPECT_GT(seen[i], ticks_per_second);
      lost = std::max(lost, seen[i] - std::min(seen[i], resumed_from));
    }
    fmt::print("Playing again after {:.2f} s, with {} ticks lost.\n", took.count(), lost);
    return lost;
  }

  EtcdServer etcd;

 private:
  std::vector<client::Entity> entities_;
};

}  // namespace statecast::test
