// Faults that users of other systems have met, played over UDP.
#include <gmock/gmock.h>

#include "protocol/udp/udp_room_simulator.h"

namespace statecast::test {
namespace {

/// Its players have a trigger called Act, which the behaviour fires as `when` says.
Content game_of_actors(const std::string& when, const std::string& animator, bool predict,
                       const std::vector<Override>& overrides = {}) {
  const std::string game = R"(
game: test
inputs: { act: button }
kinds: { player: player.yaml }
players: { kind: player, predict: )";
  return game_of({{"game.yaml", game + (predict ? "true }" : "false }")},
                  {"player.yaml", "{ behaviour: player, animator: body.yaml, transitions: { " +
                                      when + ", run: { trigger: Act } } }"},
                  {"body.yaml", "animator: body\nparameters: { Act: trigger }" + animator}},
                 overrides);
}

std::vector<std::uint32_t> entries_of(const UdpClient& watcher, client::Entity entity,
                                      std::string_view state) {
  std::vector<std::uint32_t> ticks;
  for (const client::AnimatorChange& change : watcher.animations) {
    if (change.entity == entity && change.state == state) ticks.push_back(change.tick);
  }
  return ticks;
}

/// The parameter is whether the owner predicts.
using UdpCase = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(Owner, UdpCase, testing::Bool(),
                         [](const auto& test) { return test.param ? "Predicting" : "Watching"; });

TEST_P(UdpCase, A1_AStateOfOneTickIsReportedOnceThoughItsPacketIsLost) {
  const Content content = game_of_actors("when: time == 3", R"(
clips: { Idle: { length: 1s, loop: true }, Flinch: { length: 1 tick } }
layers:
  Base:
    states:
      Idle: { transitions: { to: Flinch, when: Act } }
      Flinch: { transitions: { to: Idle, exit_time: 1 } })",
                                         GetParam(), {{"send_interval", "3"}});
  UdpRoomSimulator arena{content};
  UdpClient& owner = arena.join({.delay = Seconds{0.05}});
  const std::array watchers{&owner, &arena.join(), &arena.join({.delay = Seconds{0.075}})};
  constexpr std::uint32_t flinch = 90;

  arena.run_to(flinch - 1);
  EXPECT_EQ(owner.session.statistics().is_predicting, GetParam());
  for (UdpClient* watcher : watchers) watcher->host.down.loss = 1;
  arena.run(3);
  for (UdpClient* watcher : watchers) watcher->host.down.loss = 0;
  arena.run(40);
  EXPECT_GE(arena.network().transport.counters().packets_lost, watchers.size());
  for (const UdpClient* watcher : watchers) {
    EXPECT_THAT(entries_of(*watcher, owner.id(), "Flinch"), testing::ElementsAre(flinch));
    EXPECT_EQ(arena.difference(*watcher), "");
  }
}

TEST_P(UdpCase, A2_AnAttackPlaysOnceThoughEveryPacketComesTwice) {
  const Content content = game_of_actors("when: input.act.pressed", R"(
clips: { Idle: { length: 1s }, Attack: { length: 9s } }
layers: { Base: { transitions: { to: Attack, when: Act, reenter: true }, states: { Idle: , Attack: } } })",
                                         GetParam());
  UdpRoomSimulator arena{content};
  const PathConditions echoing{.delay = Seconds{0.075}, .jitter = Seconds{0.01}, .duplicates = 1};
  const std::array watchers{&arena.join(echoing), &arena.join(echoing)};
  UdpClient& owner = *watchers[0];
  arena.run(90);
  EXPECT_EQ(owner.session.statistics().is_predicting, GetParam());
  owner.session.set_button("act", true);

  std::array<double, 2> played{-1, -1};
  for (int tick = 0; tick < 60; ++tick) {
    arena.run();
    for (std::size_t i = 0; i < watchers.size(); ++i) {
      const client::Session& session = watchers[i]->session;
      client::Sample sample;
      ASSERT_TRUE(i == 0 ? session.sample_player(sample)
                         : session.sample(owner.id(), session.time(), sample));
      const client::LayerSample& layer = sample.layers()[0];
      const double time = layer.state == "Attack" ? layer.clips[0].time : -1;
      ASSERT_GE(time, played[i]) << "watcher " << i << ", " << tick << " ticks after the press";
      played[i] = time;
    }
  }
  EXPECT_THAT(played, testing::Each(testing::Gt(1)));
  EXPECT_THAT(entries_of(owner, owner.id(), "Attack"), testing::SizeIs(1));
  EXPECT_EQ(entries_of(*watchers[1], owner.id(), "Attack"),
            entries_of(owner, owner.id(), "Attack"));
}

Content quarry(const std::vector<Override>& overrides = {}) {
  return game_of({{"game.yaml", R"(
game: test
settings: { view_radius: 100 }
level: { width: 60, depth: 60 }
kinds: { stone: stone.yaml, hare: hare.yaml, player: player.yaml }
players: { kind: player }
spawn: [{ kind: stone, at: anywhere, count: 4990 }, { kind: hare, at: anywhere, count: 10 }])"},
                  {"stone.yaml", R"(
behaviour: stone
variables: { weight: { type: float, visible_to: all } }
states: { Lie: { enter: { set: { weight: 'random(1, 9)' } } } })"},
                  {"hare.yaml", R"(
behaviour: hare
states:
  Run: { do: { wander: { within: 8, speed: 4 } }, transitions: { to: Nap, after: 0.3s } }
  Nap: { enter: { emit: snore }, do: { wait: 'random(0s, 0.3s)' }, transitions: { to: Run, when: done } })"},
                  {"player.yaml", "behaviour: player"}},
                 overrides);
}

void join_a_crowd_through_loss(const Content& content) {
  UdpRoomSimulator arena{content};
  const UdpClient& resident = arena.join();
  for (; resident.session.entities().size() < 5001; arena.run()) ASSERT_LT(arena.now(), 150);

  arena.network().is_tapped = true;
  const Ticks start = arena.now();
  const UdpClient& joiner = arena.join({.delay = Seconds{0.075}, .loss = 0.05});
  while (joiner.session.entities().size() < 5002) {
    ASSERT_LT(arena.now() - start, 300);
    arena.run();
    // A tick on which nothing happens has no frame.
    ASSERT_LE(arena.now() - resident.session.complete_tick(), 3);
  }
  fmt::print("the join took {} ticks\n", arena.now() - start);
  for (const Network::InFlightDatagram& passage : arena.network().sent_down)
    ASSERT_LE(passage.bytes.size(), netcode::datagram_bytes);
  EXPECT_GT(arena.network().transport.counters().packets_lost, 5);

  arena.run(45);
  EXPECT_EQ(arena.difference(joiner), "");
  for (const UdpClient* udp_client : {&resident, &joiner}) {
    EXPECT_EQ(arena.omission(*udp_client), "");
    EXPECT_EQ(udp_client->gaps.size(), 0);
  }
}

TEST(UdpJoin, S3_FiveThousandEntitiesArriveThroughLossAndHoldUpNobodyElse) {
  join_a_crowd_through_loss(quarry());
}

TEST(UdpJoin, S3_SoTheyDoWhenTheBudgetPutsThemAllInOneFrame) {
  join_a_crowd_through_loss(quarry({{"client_bytes_per_second", "10000000"}}));
}

TEST(UdpJoin, ALinkThatIsSlowerThanTheBudgetStillGetsEverything) {
  const Content content = quarry();
  UdpRoomSimulator arena{content};
  const UdpClient& joiner = arena.join({.delay = Seconds{0.15}, .loss = 0.2});
  for (; joiner.session.entities().size() < 5001; arena.run()) {
    ASSERT_LT(arena.now(), 900) << "it sees " << joiner.session.entities().size() << ", after "
                                << joiner.gaps.size() << " gaps and " << joiner.connections
                                << " connections";
  }
  fmt::print("the join took {} ticks\n", arena.now());
  joiner.host.up.loss = joiner.host.down.loss = 0;
  arena.run(60);
  EXPECT_EQ(arena.difference(joiner), "");
}

}  // namespace
}  // namespace statecast::test
