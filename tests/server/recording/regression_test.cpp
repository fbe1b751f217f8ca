// A recording against today's files.
#include "recording/regression.h"

#include <gmock/gmock.h>

#include "recording/stored_game.h"
#include "support/games.h"
#include "support/memory_recording.h"

namespace statecast::test {
namespace {

RegressionResult against(const std::string& bytes, const Content& today,
                         const RegressionOptions& options = {}) {
  std::istringstream file{bytes};
  return run_regression(file, read_index(file), today, Vocabulary::standard(), options);
}

class RegressionTest : public testing::Test {
 protected:
  static constexpr Ticks ambush = 40;
  static constexpr EntityId outer_guard{3};
  static constexpr EntityId victim{8};

  /// One bot plays at the gate. A second player stands still, and is put before the outer guard.
  static void set_ambush(Ticks tick, std::vector<Command>& commands) {
    if (tick == 2) commands.emplace_back(Join{});
    std::erase_if(commands, [](const Command& one) {
      return std::holds_alternative<Input>(one) && std::get<Input>(one).player == victim;
    });
    if (tick == ambush)
      commands.emplace_back(Order{Order::Type::Place,
                                  victim,
                                  "",
                                  {Fixed::from_int(-10).raw(), 0, Fixed::from_int(22).raw(), 0}});
  }

  Content keep = example("keep");
  MemoryRecording recording = MemoryRecording::of_bots(keep, 150, 1, UINT64_MAX, set_ambush);
  Content longer_reach =
      game_of(edited(keep.sources.files, "guard.yaml", "reach: 2\n", "reach: 2.5\n"));
};

TEST_F(RegressionTest, ALongerReachNamesTheRightTickAndGuardAndTheTransitionOnEachSide) {
  const MemoryRecording truth =
      MemoryRecording::of_bots(longer_reach, 150, 1, UINT64_MAX, set_ambush);
  const auto first_other_hash =
      std::ranges::mismatch(recording.hashes, truth.hashes).in1 - recording.hashes.begin();

  const RegressionResult result = against(recording.bytes, longer_reach);
  ASSERT_TRUE(result.first);
  EXPECT_FALSE(result.ok());
  EXPECT_EQ(result.first->tick.number, first_other_hash);
  EXPECT_EQ(result.replay.ticks.number, first_other_hash - 1);
  EXPECT_EQ(result.first->entity, outer_guard);
  EXPECT_NE(result.first->recorded.value, result.first->today.value);

  const Difference& choice = result.first_in_states.value_or(*result.first);
  EXPECT_EQ(choice.entity, outer_guard);
  EXPECT_EQ(choice.recorded.value, "Alive/Chase");
  EXPECT_EQ(choice.today.value, "Alive/Attack");
  EXPECT_THAT(choice.recorded.transitions, testing::IsEmpty());
  EXPECT_THAT(
      to_string(choice.today.transitions.at(0)),
      testing::HasSubstr("Alive/Chase -> Alive/Attack, when target.path_distance <= reach ["));
}

TEST_F(RegressionTest, AVariableIsNamedWithBothItsValues) {
  const RegressionResult result = against(
      recording.bytes, game_of(edited(keep.sources.files, "player.yaml", "health - event.amount",
                                      "health - event.amount / 4")));
  ASSERT_TRUE(result.first);
  EXPECT_EQ(result.first->entity, victim);
  EXPECT_EQ(result.first->field, "health");
  EXPECT_EQ(result.first->recorded.value, "90");
  EXPECT_EQ(result.first->today.value, "97.5");
  EXPECT_EQ(result.first->recorded.transitions.at(0).event.value().name, "hurt");
}

TEST_F(RegressionTest, RenumberingIsNoDifference) {
  Files files =
      edited(keep.sources.files, "guard.yaml",
             "states:\n  Alive:", "# A comment.\ninitial: Alive\nstates:\n  Unused:\n  Alive:");
  files = edited(files, "guard.yaml", "variables:\n",
                 "variables:\n  pride: { type: int, initial: 3 }\n");
  files = edited(files, "guard.yaml", "          - { to: Chase, when: target.path_distance > 1.2",
                 "          - { to: Unused, when: pride > 3, for: 1s }\n          - { to: Chase, "
                 "when: target.path_distance > 1.2");
  files = edited(files, "humanoid.yaml", "layers:\n",
                 "layers:\n  Breath: { states: { Calm: { clip: Idle } } }\n");
  files = edited(files, "humanoid.yaml", "      - { to: Death, when: Dead }",
                 "      - { to: Death, when: Speed > 99 }\n      - { to: Death, when: Dead }");
  files = edited(files, "game.yaml", "inputs:\n", "inputs:\n  lean: axis\n  wave: button\n");
  files = edited(files, "game.yaml", "kinds:\n", "kinds:\n  imp: goblin.yaml\n");
  const RegressionResult result = against(recording.bytes, game_of(files));
  EXPECT_TRUE(result.ok()) << result.failure(30);
  EXPECT_EQ(result.replay.ticks.number, 150);
}

TEST(RegressionOfOne, TheOrderOfRegionsIsNoDifferenceButWhatIsEmittedIs) {
  const auto game = [](const std::string& yaml) { return game_of(alone(yaml)); };
  const std::string ringing = "{ transitions: { after: 1s, run: { emit: ring } } }";
  const MemoryRecording recording = MemoryRecording::of_bots(
      game("\nparallel: true\nstates: { A: {}, B: " + ringing + " }"), 60, 0);
  const std::string swapped =
      "\nvariables: { n: { type: int, initial: 3 } }\nparallel: true\nstates: { B: " + ringing +
      ", A: {} }";
  EXPECT_TRUE(against(recording.bytes, game(swapped)).ok());

  const Difference difference =
      against(recording.bytes,
              game_of(edited(alone(swapped), "it.yaml", "emit: ring", "emit: toll")))
          .first.value();
  EXPECT_EQ(difference.tick.number, 30);
  EXPECT_EQ(difference.field, "(emitted)");
  EXPECT_EQ(difference.recorded.value + " " + difference.today.value, "ring toll");
}

TEST_F(RegressionTest, WhatIsAcceptedIsAWholeRecordingOfTodaysFiles) {
  MemoryRecording accepted;
  EXPECT_FALSE(against(recording.bytes, longer_reach, {accepted.sink()}).ok());
  const RegressionResult again = against(accepted.bytes, longer_reach);
  EXPECT_TRUE(again.ok()) << again.failure(30);
  EXPECT_FALSE(again.replay.truncated);
  EXPECT_EQ(again.replay.hash,
            MemoryRecording::of_bots(longer_reach, 150, 1, UINT64_MAX, set_ambush).hashes.back());
  EXPECT_FALSE(against(accepted.bytes, keep).ok());
}

TEST_F(RegressionTest, PlayersThatGetOtherIdsTodayStillGetTheirInputs) {
  MemoryRecording accepted;
  const Content crowded = game_of(edited(keep.sources.files, "game.yaml", "  - { kind: goblin,",
                                         "  - { count: 2, kind: goblin,"));
  std::vector<Fixed> moved;
  const auto observe = [&](const World& world) {
    if (world.now().number != ambush) return;
    for (const auto& [player, seat] : world.seats())
      moved.push_back(world.population().find(player)->actor.body.segment.origin.z);
  };
  EXPECT_EQ(against(recording.bytes, crowded, {accepted.sink(), observe}).first.value().field,
            "(kind)");
  EXPECT_EQ(moved.at(1), Fixed::from_int(22));
}

TEST_F(RegressionTest, TodaysFilesStandInForTheLastVersionThatWasReloaded) {
  const MemoryRecording reloaded = MemoryRecording::of_bots(
      keep, 150, 1, UINT64_MAX, [&](Ticks tick, std::vector<Command>& commands) {
        set_ambush(tick, commands);
        if (tick == 20) commands.insert(commands.begin(), reload_of(longer_reach));
      });
  const RegressionResult same = against(reloaded.bytes, longer_reach);
  EXPECT_TRUE(same.ok()) << same.failure(30);
  EXPECT_EQ(same.from.number, 20);
  EXPECT_EQ(against(reloaded.bytes, keep).first.value().entity, outer_guard);
}

TEST_F(RegressionTest, DamageIsNoMatch) {
  recording.bytes[recording.ends[3] + 20] ^= 1;
  const RegressionResult result = against(recording.bytes, keep);
  EXPECT_FALSE(result.ok());
  EXPECT_THAT(result.failure(30), testing::HasSubstr("is damaged"));
  EXPECT_EQ(result.replay.ticks.number, 30);
}

}  // namespace
}  // namespace statecast::test
