#include <fmt/format.h>

#include "server/host/admin/inspector_harness.h"

namespace statecast::test {
namespace {

constexpr Word loud = Fixed::from_int(5).raw();

class AdminHistory : public InspectorHarness {
 protected:
  AdminHistory() {
    ground.connect();
    ground.run(2);
  }

  /// "3 [2,3] 1.0 noise=5": each moment's tick, states, order, and transitions with their values.
  std::vector<std::string> history_of(int entity) {
    std::vector<std::string> lines;
    const Json account = get(fmt::format("/entities/{}", entity));
    for (const Json& moment : account["history"]) {
      std::string line = moment["tick"].dump() + " " + moment["entered"].dump();
      if (const std::string order = moment["order"]; !order.empty()) line += " " + order;
      for (const Json& candidate : moment["candidates"]) {
        if (candidate["taken"] == false) continue;
        line += " " + candidate["transition"].get<std::string>();
        for (const Json& reading : candidate["readings"])
          line +=
              " " + reading["name"].get<std::string>() + "=" + reading["value"].get<std::string>();
      }
      lines.push_back(moment["times"] == 1 ? line : line + " x" + moment["times"].dump());
    }
    return lines;
  }

  using Lines = std::vector<std::string>;
};

TEST_F(AdminHistory, EntityThatWasNeverPickedHasTheValuesThatCausedItsTransitions) {
  get("");
  set(2, "noise", loud);
  ground.run();
  set(2, "noise", 0);
  ground.run(40);
  EXPECT_EQ(history_of(2), (Lines{"3 [] set noise to 5", "3 [2,3] 1.0 noise=5",
                                  "4 [] set noise to 0", "34 [1] 2.0 noise=0"}));
}

TEST_F(AdminHistory, WithNoAdminOnlyTheStatesAreKept) {
  set(2, "noise", loud);
  ground.run();
  EXPECT_TRUE(ground.world().changes().decisions.empty());
  EXPECT_EQ(history_of(2), (Lines{"3 [] set noise to 5", "3 [2,3]"}));
}

TEST_F(AdminHistory, ExplainingEndsAMinuteAfterTheLastRequest) {
  get("");
  set(2, "fidgets", 1);
  ground.run(limits::attention_seconds * 30);
  EXPECT_EQ(ground.world().changes().decisions.size(), 1U);
  ground.run();
  EXPECT_TRUE(ground.world().changes().decisions.empty());
}

TEST_F(AdminHistory, EntityOutOfViewIsExplainedOnlyOnceItIsPicked) {
  get("");
  set(3, "noise", loud);
  ground.run();
  EXPECT_EQ(history_of(3).back(), "3 [2,3]");
  set(3, "noise", 0);
  ground.run(40);
  EXPECT_EQ(history_of(3).back(), "34 [1] 2.0 noise=0");
}

TEST_F(AdminHistory, ForcedStateIsToldApartFromTheTransitionThatFollowsIt) {
  set(2, "noise", loud);
  ground.run();
  post("/entities/2/force", R"({"state": "Calm"})");
  ground.run();
  const Lines lines = history_of(2);
  EXPECT_EQ(Lines(lines.end() - 2, lines.end()),
            (Lines{"4 [1] force Calm", "4 [2,3] 1.0 noise=5"}));
}

TEST_F(AdminHistory, TransitionTakenOnEveryTickCrowdsNothingOut) {
  get("");
  set(2, "noise", loud);
  ground.run();
  set(2, "fidgets", 1);
  ground.run(100);
  EXPECT_EQ(history_of(2).back(), "103 [] 0.0 fidgets=true x100");
  EXPECT_EQ(get("/entities/2")["history"].back()["first_tick"], 4);
  for (int i = 0; i < 15; ++i) {
    ground.room().order({Order::Type::SendEvent, {2}, "poke"});
    ground.run();
  }
  const Lines lines = history_of(2);
  EXPECT_EQ(lines.size(), limits::remembered_moments);
  EXPECT_EQ(lines[1], "3 [2,3] 1.0 noise=5");
}

TEST(History, KeepsABoundedNumberOfEntitiesAndForgetsTheRemoved) {
  const Content content = game_of({{"game.yaml", R"(
game: many
kinds: { it: it.yaml }
spawn: [{ kind: it, count: 4200 }])"},
                                   {"it.yaml", R"(
behaviour: it
states:
  Here: { transitions: [{ to: Gone, after: 0.01s }] }
  Gone: { enter: remove })"}});
  World world{*content.game};
  admin::History history;
  const auto observe_and_count = [&] {
    history.observe(world, {}, [](EntityId) { return true; });
    std::size_t remembered = 0;
    for (std::uint32_t id = 1; id <= 4200; ++id) remembered += history.of({id}).size();
    return remembered;
  };
  EXPECT_EQ(observe_and_count(), limits::remembered_entities * 3 / 4);
  world.step();
  EXPECT_EQ(observe_and_count(), 0U);
}

class AdminInTheKeep : public InspectorHarness {
 protected:
  AdminInTheKeep()
      : InspectorHarness(example("keep", {{"guard.sight", "100"}, {"view_radius", "200"}})) {}
};

TEST_F(AdminInTheKeep, LookingChangesNoHash) {
  RoomSimulator unwatched{ground.content()};
  for (RoomSimulator* each : {&ground, &unwatched}) each->connect();
  std::size_t decisions = 0;
  for (int tick = 0; tick < 200; ++tick) {
    get("/entities");
    get(fmt::format("/entities/{}", 1 + tick % 3));
    for (RoomSimulator* each : {&ground, &unwatched}) each->run();
    decisions += ground.world().changes().decisions.size();
    ASSERT_EQ(ground.world().changes().hash, unwatched.world().changes().hash) << tick;
  }
  EXPECT_GT(decisions, 0U);
}

}  // namespace
}  // namespace statecast::test
