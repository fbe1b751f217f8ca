// examples/dungeon, played by scripted clients that know only what the wire tells them.
#include <gmock/gmock.h>

#include <numbers>

#include "recording/recorder.h"
#include "recording/replay.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

class Hero {
 public:
  Hero(RoomSimulator& ground, const std::string& name, const std::string& kind)
      : player(ground.connect({.delay = 1}, {{"name", name}, {"class", kind}})),
        is_archer_(kind == "archer") {}

  std::optional<client::Sample> nearest(std::initializer_list<std::string_view> kinds) const {
    std::optional<client::Sample> best;
    for (const client::Entity entity : player.session.entities()) {
      const client::Sample other = sample(entity);
      if (std::ranges::count(kinds, other.kind()) == 0 || other.state("Dead")) continue;
      if (!best || distance_to(other) < distance_to(*best)) best = other;
    }
    return best;
  }
  client::Sample sample(client::Entity entity) const {
    return player.session.sample(entity, player.session.time()).value();
  }
  bool sees_room_in(std::string_view state) const {
    return player.session.game() != nullptr && sample(room_entity.number).state(state);
  }

  /// Pulls the lever, and then clicks its way to one monster after another.
  void play(Ticks tick, bool fights = true) {
    client::Session& session = player.session;
    const auto monster = nearest({"skeleton", "bowman", "warlord"});
    if (!sees_room_in("Playing") || !monster) return;
    const bool tap = tick % 6 == 0;
    session.set_button("use", tap && nearest({"door"})->blocks());
    const auto [x, z] = offset_to(*monster);
    session.set_angle("aim", std::atan2(x, z) * 180 / std::numbers::pi);
    session.set_button("attack", fights && tap && distance_to(*monster) < (is_archer_ ? 9 : 2.6));

    const bool is_near = distance_to(*monster) < (is_archer_ && fights ? 4 : 2);
    session.set_point("cursor",
                      is_near ? sample(player.id().number).position() : monster->position());
    session.set_button("go", tap && !nearest({"door"})->blocks());
  }

  Player& player;

 private:
  std::pair<double, double> offset_to(const client::Sample& other) const {
    const client::Vector own = sample(player.id().number).position();
    return {other.position().x - own.x, other.position().z - own.z};
  }
  double distance_to(const client::Sample& other) const {
    const auto [x, z] = offset_to(other);
    return std::hypot(x, z);
  }

  bool is_archer_;
};

class Dungeon : public testing::Test {
 protected:
  Dungeon() {
    ground.room().set_host(bridge);
    ground.observer = [this](std::span<const Command> commands) {
      recorder.record(commands);
      bridge.report();
    };
  }

  void play_until(std::string_view state, bool fights = true) {
    for (Hero& hero : heroes) hero.player.session.send("ready");
    while (!heroes[0].sees_room_in(state) && ground.now() < 30 * 180) {
      for (Hero& hero : heroes) hero.play(ground.now(), fights);
      ground.run();
    }
    ASSERT_TRUE(heroes[0].sees_room_in(state));
    ground.run(30);
  }

  /// With no spread, every hero starts within reach of the lever.
  RoomSimulator ground{example("dungeon", {{"spread", "0"}})};
  std::vector<Hero> heroes;
  std::vector<HostEvent> told;
  HostBridge bridge{
      ground.world(),
      ground.content().game,
      {.on_event = [this](const HostEvent& event, const Inbox&) { told.push_back(event); }}};
  std::string recording;
  Recorder recorder{
      {[this](std::span<const std::uint8_t> more) { recording.append(more.begin(), more.end()); }},
      ground.content().sources,
      ground.world()};
};

TEST_F(Dungeon, FourPlayersSlayTheWarlordTheHostGetsTheirScoresAndTheRecordingVerifies) {
  for (const char* name : {"Ada", "Bo"}) heroes.emplace_back(ground, name, "knight");
  for (const char* name : {"Cy", "<Di>"}) heroes.emplace_back(ground, name, "archer");
  const Player& fifth = ground.connect({.delay = 2});
  ground.run(30);
  EXPECT_EQ(fifth.session.closure()->reason, client::Reason::Full);
  EXPECT_TRUE(heroes[0].sees_room_in("Lobby"));
  heroes[3].player.session.send("chat", {{"text", "<b>hi</b>"}});
  ground.run(5);
  EXPECT_EQ(heroes[0].player.events.back().values,
            (client::Values{{"name", "<Di>"}, {"text", "<b>hi</b>"}}));

  play_until("Won");
  std::string story;
  for (const Entity& entity : ground.world().population().slots()) {
    if (entity.id() && ground.world().game()[entity.kind].name.text == "warlord")
      story = heroes[0].player.take_log(entity.id());
  }
  EXPECT_THAT(story, testing::ContainsRegex("Proud.*Summoning.*Frenzied.*Dead"));

  ASSERT_EQ(told.size(), 5);
  EXPECT_EQ(told[0].values.at("won"), Argument{true});
  double kills = 0;
  for (const HostEvent& score : std::span{told}.subspan(1))
    kills += std::get<double>(score.values.at("kills"));
  EXPECT_GE(kills, 6) << "the guardroom's five, the warlord, and any that it summoned";
  EXPECT_LE(kills, 8);

  ground.hang_up(heroes[1].player, DisconnectCause::Dropped);
  ground.run(11 * 30);
  EXPECT_TRUE(heroes[0].sees_room_in("Lobby"));
  EXPECT_TRUE(heroes[0].nearest({"door"})->blocks());
  EXPECT_FALSE(heroes[0].nearest({"skeleton", "bowman", "warlord", "potion", "arrow"}));

  recorder.finish();
  std::istringstream stream{recording};
  const ReplayResult result = replay(stream, Vocabulary::standard(), {.wake_everyone = true});
  EXPECT_EQ(result.error, "");
  EXPECT_FALSE(result.divergence);
  EXPECT_EQ(result.hash, ground.world().changes().hash);
}

TEST_F(Dungeon, ALeaverStartsNoRoundAndALatecomerWaitsForTheNext) {
  heroes.emplace_back(ground, "Ada", "knight");
  Player& leaver = ground.connect();
  ground.run(10);
  leaver.session.send("ready");
  ground.run(20);
  ground.hang_up(leaver);
  ground.run(20);
  EXPECT_TRUE(heroes[0].sees_room_in("Lobby"));
  play_until("Playing");
  const Player& latecomer = ground.connect();
  ground.run(10);
  EXPECT_TRUE(heroes[0].sample(latecomer.id().number).state("Dead"));
}

TEST_F(Dungeon, TheRoundIsLostWhenAllAreDeadAndTheyRiseForTheNext) {
  heroes.emplace_back(ground, "Ada", "archer");
  ground.run(10);
  play_until("Lost", false);
  ASSERT_EQ(told.size(), 2);
  EXPECT_EQ(told[0].values.at("won"), Argument{false});
  ground.run(8 * 30);
  const client::Sample hero = heroes[0].sample(heroes[0].player.id().number);
  EXPECT_TRUE(hero.state("Alive"));
  EXPECT_EQ(hero.get_float("health"), 100);
  EXPECT_NEAR(hero.position().z, -26.4, 0.1);
}

}  // namespace
}  // namespace statecast::test
