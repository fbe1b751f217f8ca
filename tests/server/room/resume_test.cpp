// Clients that are lost, come back, or fall behind.
#include <gmock/gmock.h>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using client::Reason;
using testing::HasSubstr;

Content field(const std::string& settings = "{}", int drifters = 0) {
  return game_of({{"game.yaml", fmt::format(R"(
game: field
settings: {}
level: {{ width: 60, depth: 60 }}
inputs: {{ move: stick }}
room: room.yaml
kinds: {{ player: player.yaml, drifter: drifter.yaml }}
players:
  parameters: {{ user: text, rank: {{ type: int, trusted: true }} }}
  kind: player
  with: {{ user: join.user, rank: join.rank }}
spawn: {{ kind: drifter, at: anywhere, count: {} }})",
                                            settings, drifters)},
                  {"room.yaml", R"(
behaviour: room
transitions:
  - { event: player_dropped, run: { emit: dropped } }
  - { event: player_resumed, run: { emit: resumed } }
  - { event: player_left, run: { emit: left } })"},
                  {"player.yaml", R"(
behaviour: player
variables: { user: { type: text, visible_to: all }, rank: { type: int, visible_to: all } }
do: { move: { direction: input.move, speed: 1 } })"},
                  {"drifter.yaml", R"yaml(
behaviour: drifter
variables: { heading: float, beat: { type: int, visible_to: all } }
do: { move: { direction: direction(heading), speed: 3 } }
transitions:
  - { every: 2 ticks, when: time < 10, run: { set: { heading: "random(0, 360)" } } }
  - { every: 1s, run: [{ emit: beat }, { set: { beat: beat + 1 } }] })yaml"}});
}

constexpr LinkOptions live{.is_live = true};

client::Sample own_sample(const Player& player) {
  return player.session.sample(player.id().number, player.session.time()).value();
}

TEST(Resume, AClientThatWentSilentWithItsSocketOpenGetsTheSameEntity) {
  RoomSimulator ground{field()};
  Player& witness = ground.connect();
  Player& old = ground.connect(live);
  ground.run(10);
  old.session.set_stick("move", 1, 0);
  ground.run(10);
  const EntityId id = old.id();
  old.muted = old.stalled = true;
  ground.run(3);
  old.session.lose({Reason::ConnectionLost, "gone"}, client::Seconds{0.8});
  ASSERT_TRUE(old.session.is_lost());

  Player& again = ground.reconnect(old);
  old.stalled = false;
  ground.run(60);
  EXPECT_EQ(again.id(), id);
  EXPECT_EQ(ground.world().population().size(), 3) << "no twin";
  EXPECT_EQ(old.gaps.size(), 1);
  EXPECT_GT(own_sample(again).position().x, 2) << "the stick is still held";
  EXPECT_EQ(witness.take_log(room_entity), "enter@1") << "the room never knew";
  EXPECT_THAT(old.all_bytes, HasSubstr("another connection has taken up this player"));
}

TEST(Resume, AClientIsToldOfTheClustersNodesOnceEachTimeThatTheyChange) {
  RoomSimulator ground{field()};
  Player& player = ground.connect(live);
  for (const std::string url : {"http://first", "http://second"}) {
    ground.room().set_nodes(std::make_shared<const std::vector<std::string>>(1, url));
    ground.run(30);
    EXPECT_THAT(player.all_bytes, HasSubstr(url));
    EXPECT_EQ(player.all_bytes.find(url), player.all_bytes.rfind(url));
  }
}

TEST(Resume, ALostPlayerStandsStillUntilItsClientIsBackOrTheGraceIsOver) {
  RoomSimulator ground{field("{ resume_grace: 2s, max_players: 2 }")};
  Player& witness = ground.connect();
  Player& first = ground.connect(live);
  ground.run(5);
  first.session.set_stick("move", 1, 0);
  ground.run(5);
  const EntityId id = first.id();
  ground.hang_up(first, DisconnectCause::Dropped);
  const Player& stranger = ground.connect();
  ground.run(30);
  EXPECT_EQ(ground.world().population().find(id)->actor.body.segment.velocity, Vec3Packed{});
  EXPECT_EQ(stranger.session.closure()->reason, Reason::Full) << "its seat is kept";

  Player& second = ground.reconnect(first);
  ground.run(10);
  EXPECT_EQ(second.id(), id);
  const std::string key{second.session.resume_key()};
  ground.hang_up(second, DisconnectCause::Dropped);
  ground.run(59);
  EXPECT_TRUE(ground.room().resume_keys()->contains(key));
  ground.run(5);
  EXPECT_FALSE(ground.room().resume_keys()->contains(key));
  const Player& third = ground.reconnect(second);
  ground.run(2);
  EXPECT_EQ(third.session.closure()->reason, Reason::Expired);
  EXPECT_EQ(witness.take_log(room_entity), "enter@1 !dropped@11 !resumed@41 !dropped@51 !left@112");
}

TEST(Resume, ASessionThatCannotGetBackGivesUpWithItsFirstReason) {
  RoomSimulator ground{field("{ resume_grace: 2s }")};
  Player& player = ground.connect(live);
  ground.run(5);
  player.stalled = true;
  ground.run(100);
  EXPECT_TRUE(player.session.is_lost());
  player.session.lose({Reason::Unreachable, "no route"}, client::Seconds{3.5});
  player.session.lose({Reason::TooFast, "a crowd is coming back"}, client::Seconds{3.5});
  ground.run(60);
  EXPECT_EQ(player.session.closure()->reason, Reason::ServerSilent);
}

TEST(Tickets, SayWhoAPlayerIsAndOneUserHasOnePlayer) {
  RoomSimulator ground{field()};
  ground.endpoint().require_tickets([](std::string_view ticket) -> std::optional<Identity> {
    if (ticket == "resume only") return Identity{.may_join = false};
    if (ticket == "ada") return Identity{"ada", {{"rank", 7.0}}};
    return std::nullopt;
  });
  const auto join = [&](const std::string& ticket,
                        const client::Values& parameters = {}) -> Player& {
    Player& player = ground.connect({}, parameters);
    player.carried_ticket = ticket;
    ground.run(3);
    return player;
  };
  EXPECT_EQ(join("forged").session.closure()->reason, Reason::Unauthorized);
  EXPECT_EQ(join("resume only").session.closure()->reason, Reason::Expired);
  EXPECT_THAT(join("ada", {{"rank", 9}}).session.closure()->message,
              HasSubstr("only a signed token"));
  EXPECT_THAT(join("ada", {{"user", "bo"}}).session.closure()->message,
              HasSubstr("only a signed token"));

  const Player& desk = join("ada");
  EXPECT_EQ(own_sample(desk).get_text("user"), "ada");
  EXPECT_EQ(own_sample(desk).get_int("rank"), 7);
  EXPECT_EQ(join("ada").id(), desk.id());
  EXPECT_EQ(desk.session.closure()->reason, Reason::Replaced);
}

TEST(Inputs, SendingFasterGivesNoSpeedAndOneForALaterTickWaits) {
  RoomSimulator ground{field()};
  Player& player = ground.connect();
  ground.run(5);
  player.muted = true;
  flatbuffers::FlatBufferBuilder builder;
  std::uint32_t sequence = 100;
  RoomSimulator::forge(player,
                       wire::write_input(builder, ++sequence, {}, {.axes = {10'000}}, Tick{11}));
  ground.run(5);
  EXPECT_EQ(own_sample(player).position().x, 0);
  for (int tick = 0; tick < 30; ++tick, ground.run()) {
    for (int i = 0; i < 50; ++i)
      RoomSimulator::forge(
          player, wire::write_input(builder, ++sequence, {}, {.axes = {10'000}}, Tick{1000}));
  }
  EXPECT_EQ(
      ground.world().population().find(player.id())->actor.body.segment.position_after(Tick{40}).x,
      Fixed::one());
}

constexpr EntityId drifter{2};

TEST(Backlog, AShortOneLosesNoEventAndSendsOnlyTheNewestMovement) {
  RoomSimulator ground{field("{}", 20)};
  Player& player = ground.connect();
  ground.run(20);
  player.congested = true;
  ground.run(50);
  const std::size_t before = player.bytes_received;
  player.congested = false;
  ground.run();
  EXPECT_LT(player.bytes_received - before, 20 * 100);
  EXPECT_THAT(player.gaps, testing::IsEmpty());
  EXPECT_EQ(player.take_log(drifter), "enter@1 !beat@30 !beat@60");
}

TEST(Backlog, ALongOneEndsInAGapAndAFreshFullState) {
  RoomSimulator ground{field("{}", 20)};
  Player& player = ground.connect();
  ground.run(20);
  player.congested = true;
  ground.run(80);
  player.congested = false;
  ground.run(30);
  ASSERT_EQ(player.gaps.size(), 1);
  EXPECT_EQ(player.gaps[0].from, 21);
  EXPECT_EQ(player.gaps[0].tick, 101);
  EXPECT_EQ(player.take_log(drifter), "enter@1 leave@101 enter@101 !beat@120");

  player.congested = true;
  ground.run(16 * 30);
  EXPECT_EQ(player.session.closure()->reason, Reason::TooSlow);
}

TEST(Backlog, AFullStateThatIsSlowToArriveIsNotFollowedByAnother) {
  RoomSimulator ground{field("{}", 20)};
  Player& player = ground.connect();
  ground.run();
  player.congested = true;
  ground.run(5 * 30);
  player.congested = false;
  ground.run(2);
  EXPECT_THAT(player.gaps, testing::IsEmpty());
  EXPECT_EQ(player.take_log(drifter), "enter@1 !beat@30 !beat@60 !beat@90 !beat@120 !beat@150");
}

TEST(BandwidthBudget, GoesToTheNearFirstStarvesNobodyAndConverges) {
  constexpr int budget = 12'000;
  RoomSimulator ground{field(fmt::format("{{ client_bytes_per_second: {} }}", budget), 100)};
  Player& player = ground.connect(live);
  const auto errors = [&] {
    std::multimap<double, double> by_distance;
    for (const client::Entity entity : player.session.entities()) {
      const client::Vector truth =
          ExpectedSample{ground.world(), *ground.world().population().find({entity})}.position;
      const client::Vector at =
          player.session.sample(entity, static_cast<double>(ground.now()))->position();
      by_distance.emplace(std::hypot(truth.x, truth.z), std::hypot(at.x - truth.x, at.z - truth.z));
    }
    return by_distance;
  };
  ground.run(6);
  ASSERT_THAT(player.session.entities().size(), testing::AllOf(testing::Gt(5), testing::Lt(40)));
  EXPECT_LT(errors().rbegin()->first, 22);
  ground.run(144);
  EXPECT_EQ(player.session.entities().size(), 102);

  const std::size_t before = player.bytes_received;
  double near = 0;
  double far = 0;
  for (int tick = 0; tick < 120; ++tick, ground.run()) {
    const auto now = errors();
    for (int i = 2; i < 12; ++i) {
      near += std::next(now.begin(), i)->second;
      far += std::next(now.rbegin(), i)->second;
    }
  }
  EXPECT_LT(player.bytes_received - before, 4 * budget * 1.1) << "they would take more than that";
  EXPECT_LT(2 * near, far);
  EXPECT_LT(far / 1200, 3);
  ground.run(90);
  for (const auto& [distance, error] : errors()) EXPECT_LE(error, 0.05);
}

}  // namespace
}  // namespace statecast::test
