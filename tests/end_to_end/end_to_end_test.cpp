// The real server and real clients, over loopback and in real time.
#include <gmock/gmock.h>
#include <statecast/client.h>

#include "support/loopback.h"
#include "support/program.h"

namespace statecast::test {
namespace {

using GuardStory = std::vector<std::pair<std::string, std::uint32_t>>;

/// The guard of the yard: the first entity after the room.
constexpr client::Entity yard_guard = 2;

struct Witness {
  explicit Witness(const std::string& url)
      : client(url, {.on_state = [this](const client::StateChange& change) {
                 if (change.entity == yard_guard) story.emplace_back(change.state, change.tick);
               }}) {}

  std::optional<client::Sample> sample(client::Entity entity) const {
    return client.sample(entity, client.time());
  }
  bool has_seen(const std::string& state) const {
    return std::ranges::find(story, state, &GuardStory::value_type::first) != story.end();
  }

  GuardStory story;
  client::Client client;
};

/// Walks through the gate and up to the guard, and swings at it once it has attacked.
void fight(Witness& fighter, bool& swing) {
  const auto self = fighter.sample(fighter.client.game()->player);
  const auto guard = fighter.sample(yard_guard);
  if (!self || !guard) return;
  const bool is_inside = self->position().z > -14;
  const double x = (is_inside ? guard->position().x : 0) - self->position().x;
  const double z = (is_inside ? guard->position().z : -13) - self->position().z;
  const double push = guard->state("Patrol") ? 1 / std::hypot(x, z) : 0;
  fighter.client.set_stick("move", x * push, z * push);
  fighter.client.set_button("run", true);
  fighter.client.set_button("attack", guard->state("Attack") && (swing = !swing));
}

TEST(EndToEnd, TwoClientsSeeAGuardPatrolChaseAttackAndFleeAndTheRecordingReplays) {
  const Workplace place;
  Served server{
      place, quoted_example("keep") +
                 " --seed 1 --record game.screc --set view_radius=100 --set player.run_speed=12"};
  Witness fighter{server.url};
  Witness onlooker{server.url};
  const auto until = [&](const auto& condition) {
    return net::eventually([&] {
      fighter.client.update();
      onlooker.client.update();
      return condition();
    });
  };

  ASSERT_TRUE(until([&] { return fighter.sample(yard_guard) && onlooker.sample(yard_guard); }));
  const auto patrol = fighter.sample(yard_guard)->state("Patrol");
  ASSERT_TRUE(patrol);
  EXPECT_EQ(onlooker.sample(yard_guard)->state("Patrol"), patrol);

  bool swing = false;
  ASSERT_TRUE(until([&] {
    fight(fighter, swing);
    return fighter.has_seen("Flee") && onlooker.has_seen("Flee");
  }));
  server.signal(SIGINT);
  ASSERT_TRUE(until(
      [&] { return fighter.client.closure() != nullptr && onlooker.client.closure() != nullptr; }));
  EXPECT_EQ(onlooker.client.closure()->reason, client::Reason::Shutdown);
  ASSERT_EQ(server.finish(), 0) << place.read("server log");

  EXPECT_EQ(fighter.story.front().first, "Chase");
  EXPECT_TRUE(fighter.has_seen("Attack"));
  EXPECT_EQ(fighter.story, onlooker.story);

  const Outcome replayed = place.run("replay game.screc --json");
  ASSERT_EQ(replayed.status, 0) << replayed.log;
  EXPECT_EQ(replayed.json()["ok"], true);
  EXPECT_EQ(replayed.json()["truncated"], false);
  EXPECT_GE(replayed.json()["ticks"], fighter.story.back().second);
  EXPECT_THAT(place.read("server log"),
              testing::HasSubstr("with hash " + replayed.json()["hash"].get<std::string>()));
}

}  // namespace
}  // namespace statecast::test
