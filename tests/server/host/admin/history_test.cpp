#include <ranges>

#include "host/admin/history_json.h"
#include "server/host/admin/inspector_harness.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

using Lines = std::vector<std::string>;

constexpr Word loud = Fixed::from_int(5).raw();

class AdminHistory : public InspectorHarness {
 protected:
  AdminHistory() { history(); }

  Json history() { return get("/entities/2/history"); }
};

TEST_F(AdminHistory, TransitionHasTheValuesThatCausedIt) {
  set(2, "noise", loud);
  run();
  set(2, "noise", 0);
  run(40);
  EXPECT_EQ(lines_of(history()), (Lines{"1 [] set noise to 5", "1 [Alert/Look] Calm#0 noise=5",
                                        "2 [] set noise to 0", "32 [Calm] Alert#0 noise=0"}));
  EXPECT_EQ(history()["gap"], "this room is not being recorded");
}

TEST_F(AdminHistory, OnlyTheEntityThatIsAskedAboutIsExplainedAndOnlyWhileTheAdminIsThere) {
  set(2, "fidgets", 1);
  set(3, "fidgets", 1);
  run(admin::Debugger::idle_timeout_seconds * 30);
  EXPECT_EQ(ground.world().changes().decisions.size(), 1U);
  get("");
  run();
  EXPECT_THAT(ground.world().changes().decisions, testing::IsEmpty());
  EXPECT_FALSE(ground.world().options().is_explained);
}

TEST_F(AdminHistory, ForcedStateIsToldApartFromTheTransitionThatFollowsIt) {
  set(2, "noise", loud);
  run();
  post("/entities/2/force", R"({"state": "Calm"})");
  run();
  const Lines lines = lines_of(history());
  EXPECT_EQ(Lines(lines.end() - 2, lines.end()),
            (Lines{"2 [Calm] force Calm", "2 [Alert/Look] Calm#0 noise=5"}));
}

TEST_F(AdminHistory, TransitionTakenOnEveryTickCrowdsNothingOut) {
  set(2, "noise", loud);
  run();
  set(2, "fidgets", 1);
  run(100);
  EXPECT_EQ(lines_of(history()).back(), "101 [] #0 fidgets=true x100");
  EXPECT_EQ(history()["entries"].back()["first_tick"], 2);
  for (int i = 0; i < 50; ++i) {
    ground.room().order({Order::Type::SendEvent, {2}, "poke"});
    run();
  }
  const Lines lines = lines_of(history());
  EXPECT_EQ(lines.size(), 3 + admin::History::most_entries);
  EXPECT_EQ(lines[1], "1 [Alert/Look] Calm#0 noise=5");
}

TEST_F(AdminHistory, ItOutlastsAReload) {
  set(2, "noise", loud);
  run();
  const Content next =
      game_of(edited(watch_files, "guard.yaml", "states:\n", "states:\n  Asleep:\n"));
  ground.room().reload({next.game, std::make_shared<const Sources>(next.sources)});
  run();
  EXPECT_EQ(lines_of(history()),
            (Lines{"1 [] set noise to 5", "1 [Alert/Look] Calm#0 noise=5", "2 [] reload"}));
  EXPECT_EQ(
      get("/timeline?entity=2").dump(),
      R"({"joins":[],"reloads":[2],"transitions":[{"tick":1,"state":"Look"}],"complete":true})");
}

/// Entity 1 is a dummy, and a player's `strike` sends it a blow.
class AdminHistoryOfAFight : public InspectorHarness {
 protected:
  AdminHistoryOfAFight()
      : InspectorHarness(game_of({{"game.yaml", R"(
game: fight
messages: { strike: { per_second: 60, with: { target: entity } } }
events: { hurt: { amount: int }, cheer: {} }
kinds: { player: player.yaml, dummy: dummy.yaml }
players: { kind: player }
spawn: [{ kind: dummy, at: [1, 0, 0] }])"},
                                  {"player.yaml", R"(
behaviour: player
transitions:
  - { event: strike, run: { send: { event: hurt, to: event.target, with: { amount: 10 } } } })"},
                                  {"dummy.yaml", R"(
behaviour: dummy
variables: { health: { type: int, initial: 20, min: 0, max: 20 } }
transitions:
  - { event: hurt, run: { set: { health: health - event.amount } } }
states:
  Alive: { transitions: { to: Dead, when: health == 0 } }
  Dead: { enter: [{ emit: cheer }, remove] })"}})) {
    run(2);
    history_of(1);
    history_of(2);
  }

  Json history_of(int entity) { return get(fmt::format("/entities/{}/history", entity)); }
  void strike() {
    player.session.send("strike", {{"target", 1}});
    run(5);
  }

  Player& player = ground.connect();
};

TEST_F(AdminHistoryOfAFight, EachBlowHasItsSenderItsAmountAndItsEffectEvenOnceTheEntityHasGone) {
  strike();
  strike();
  const Json history = history_of(1);
  EXPECT_THAT(lines_of(history), testing::ElementsAre(testing::EndsWith("[] #0 on hurt amount=10"),
                                                      testing::EndsWith("[] #0 on hurt amount=10"),
                                                      testing::EndsWith("[Dead] Alive#0 health=0"),
                                                      testing::EndsWith("[] removal")));
  const Json& blow = history["entries"][1];
  EXPECT_EQ(blow["event"]["sender"], 2);
  EXPECT_EQ(blow["event"]["sender_kind"], "player");
  EXPECT_EQ(blow["event"]["origin"], "entity");
  EXPECT_EQ(blow["changes"].dump(), R"([{"name":"health","from":"10","to":"0"}])");
  EXPECT_EQ(history["events"].back()["fate"], "emitted");
}

TEST_F(AdminHistoryOfAFight, OrderThatRemovesTheEntityIsListedAndMeetsABreakpoint) {
  post("/breakpoints", R"({"kind": "dummy", "on": "state", "what": "Dead"})");
  post("/entities/1/force", R"({"state": "Dead"})");
  run(5);
  EXPECT_EQ(lines_of(history_of(1)), (Lines{"3 [Dead] force Dead", "3 [] removal"}));
  EXPECT_EQ(get("")["stopped_by"]["entity"], 1);
}

TEST_F(AdminHistoryOfAFight, LogTellsAPlayersMessageFromAnAdminsOrder) {
  strike();
  post("/send", R"({"event": "hurt", "entity": 2, "values": {"amount": 3}})");
  run();
  Lines lines;
  for (const Json history = history_of(2); const Json& event : history["events"]) {
    lines.push_back(fmt::format("{} {} {} {}", event["name"].get<std::string>(),
                                event["origin"].get<std::string>(),
                                event["fate"].get<std::string>(), event["to"].dump()));
  }
  EXPECT_EQ(lines,
            (Lines{"strike message handled 0", "hurt entity sent 1", "hurt order ignored 0"}));
}

TEST_F(AdminHistoryOfAFight, ValueThatWasClampedIsShownAsItIsHeld) {
  post("/entities/1/set", R"({"variable": "health", "value": 500})");
  run();
  EXPECT_EQ(lines_of(history_of(1)).back(), "3 [] set health to 20 (asked for 500)");
}

TEST(History, IsTheSameHoweverTheSessionIsCutIntoSpans) {
  const Content content = game_of(watch_files);
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    Random random{seed};
    World world{*content.game, {.is_explained = [](EntityId) { return true; }}};
    admin::PartialHistory whole;
    std::vector<admin::History> spans(1);
    // Each seed has its own odds, so that some spans overflow with each sort of entry.
    const Word cut_odds = random.between(1, 200);
    const Word order_odds = random.between(0, 20);
    for (int tick = 0; tick < 400; ++tick) {
      const std::array orders{
          Order{Order::Type::SetVariable, {2}, "fidgets", {random.between(0, 3)}},
          Order{Order::Type::ForceState, {2}, "Alert"}, Order{Order::Type::SendEvent, {2}, "poke"}};
      std::vector<Command> commands;
      if (random.between(0, order_odds) == 0)
        commands.emplace_back(orders.at(random.between(0, 2)));
      world.step(commands);
      if (random.between(0, cut_odds) == 0) spans.emplace_back();
      whole.history.observe(world, commands, {2});
      spans.back().observe(world, commands, {2});
    }
    admin::PartialHistory joined;
    for (admin::History& span : std::views::reverse(spans)) {
      span.append(joined.history);
      joined.history = span;
    }
    ASSERT_EQ(admin::history_json(joined), admin::history_json(whole)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace statecast::test
