// The characters of examples/keep.
#include <gmock/gmock.h>

#include "animation/pose.h"
#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class Keep : public testing::Test {
 protected:
  static constexpr std::uint32_t run_button = 1;
  static constexpr std::uint32_t jump_button = 2;
  static constexpr std::uint32_t attack_button = 4;
  static constexpr EntityId guard{2};

  Keep() : player(sim.join()) {
    sim.take_log(player);
    sim.take_log(guard);
  }

  void hold(double x, double z, std::uint32_t buttons = 0) {
    input.clear_edges();
    input.axes = {static_cast<std::int16_t>(x * InputState::full_axis),
                  static_cast<std::int16_t>(z * InputState::full_axis)};
    input.hold(buttons);
    sim.command(Input{.player = player, .state = input});
  }

  /// Metres per second over the next second.
  double speed_of(EntityId id, Ticks ticks = 30) {
    const Vec3 from = sim.position(id);
    sim.run(ticks);
    return length(flat(sim.position(id) - from)).to_double() * 30 / static_cast<double>(ticks);
  }

  double gap() const { return length(sim.position(guard) - sim.position(player)).to_double(); }

  void run_until(EntityId id, const std::string& state) {
    for (const Ticks limit = sim.now() + 1200; sim.state(id) != state; sim.run()) {
      if (sim.now() > limit) throw std::logic_error{"never in " + state + ": " + sim.take_log(id)};
    }
  }

  /// The clips of one of the player's layers that have any weight: "Run 0.5, Walk 0.5".
  std::string showing(std::size_t layer) const {
    const EntityView self = sim.world().inspect(sim.entity(player));
    const Animator& animator = self.kind().animator;
    std::string text;
    pose_layer(animator, animator.layers[layer],
               sim.world().population().layers(sim.entity(player))[layer], moment_of(self.now()),
               PresentParameters{self}, [&](const ClipPose& pose) {
                 text += fmt::format("{}{} {}", text.empty() ? "" : ", ",
                                     animator.clips[pose.clip].name, to_string(pose.weight));
               });
    return text;
  }

  /// The guard's beat comes out through the gate.
  void stand_at_gate() {
    sim.command(Order{Order::Type::Place, player, "", {0, 0, Fixed::from_int(-24).raw(), 0}});
  }

  void meet_guard() {
    stand_at_gate();
    run_until(guard, "Chase");
  }

  TestWorld sim{example("keep")};
  EntityId player;
  InputState input;
};

TEST_F(Keep, ThePlayerWalksAndRunsFacingItsWayAndNoFasterDiagonally) {
  hold(1, 1);
  EXPECT_NEAR(speed_of(player), 2, 0.001);
  EXPECT_NEAR(sim.yaw(player), 45, 0.01);
  EXPECT_EQ(sim.get("Speed", player), "2");
  hold(-1, 0, run_button);
  EXPECT_NEAR(speed_of(player), 5, 0.001);
  EXPECT_NEAR(sim.yaw(player), 270, 0.01);
  hold(0, 0);
  EXPECT_EQ(speed_of(player), 0);
  EXPECT_EQ(sim.take_log(player), "Walk@2 Run@32 Idle@62");
}

TEST_F(Keep, AWaveringStickCausesNoFlicker) {
  for (const double push : {0.19, 0.21, 0.19, 0.21, 0.06, 0.04, 0.06, 0.04}) {
    hold(push, 0);
    sim.run();
  }
  EXPECT_EQ(sim.take_log(player), "Walk@3 Idle@7");
}

TEST_F(Keep, RunningDrainsStaminaUntilThePlayerMustWalk) {
  hold(1, 0, run_button);
  sim.run(31);
  EXPECT_EQ(sim.get("stamina", player), "80");
  sim.run(220);
  EXPECT_EQ(sim.take_log(player), "Run@2 Walk@152 Run@242");
}

TEST_F(Keep, AJumpReachesItsHeightAndCannotBeRepeatedInTheAir) {
  hold(0, 0, jump_button);
  double peak = 0;
  for (int tick = 0; tick < 45; ++tick) {
    sim.run();
    peak = std::max(peak, sim.position(player).y.to_double());
    EXPECT_EQ(sim.get("IsGrounded", player), sim.position(player).y == Fixed{} ? "true" : "false");
    if (tick < 15) hold(0, 0, tick % 2 == 0 ? 0 : jump_button);
  }
  EXPECT_NEAR(peak, 1.2, 0.01);
  EXPECT_THAT(sim.take_log(player), MatchesRegex("Crouch@2 Jump@5 Idle@2."));
}

TEST_F(Keep, AJumpSteersAndLandsIntoWhatIsHeld) {
  for (const auto& [buttons, state] : {std::pair{0U, "Walk"}, {run_button, "Run"}}) {
    hold(0, 0, jump_button);
    sim.run(10);
    hold(1, 0, buttons);
    EXPECT_GT(speed_of(player, 5), 1.9);
    sim.run(20);
    EXPECT_THAT(
        sim.take_log(player),
        MatchesRegex(fmt::format("(Idle@[0-9]+ )?Crouch@[0-9]+ Jump@[0-9]+ {}@[0-9]+", state)));
  }
}

TEST_F(Keep, ThePlayerIsHurtDiesAndRespawns) {
  const Vec3 home = sim.position(player);
  hold(1, 0);
  sim.run(8);
  hold(0, 0);
  sim.send("hurt", player, {Fixed::from_int(60).raw()});
  sim.run(20);
  EXPECT_EQ(sim.get("health", player), "40");
  sim.send("hurt", player, {Fixed::from_int(60).raw()});
  sim.run(100);
  EXPECT_THAT(sim.take_log(player),
              testing::EndsWith("Hurt@10 Idle@19 Ready@19 Hurt@30 Dead@30 Idle@120 Ready@120"));
  EXPECT_EQ(sim.get("health", player), "100");
  EXPECT_EQ(sim.position(player), home);
}

TEST_F(Keep, WalkingFadesToRunningInAFifthOfASecond) {
  hold(1, 0);
  sim.run(30);
  hold(1, 0, run_button);
  sim.run(4);
  EXPECT_EQ(showing(0), "Run 0.5, Walk 0.5");
  sim.run(3);
  EXPECT_EQ(showing(0), "Run 1");
}

TEST_F(Keep, ThePlayerSwingsWhileRunningAndHurtAndDeathCutInAtOnce) {
  for (const auto& [damage, clip] : {std::pair{1, "Hurt 1"}, {100, "Death 1"}}) {
    hold(1, 0, run_button);
    sim.run(30);
    hold(1, 0, run_button | attack_button);
    EXPECT_NEAR(speed_of(player, 5), 5, 0.001);
    EXPECT_EQ(showing(0) + " under " + showing(1), "Run 1 under Attack 1");
    sim.send("hurt", player, {Fixed::from_int(damage).raw()});
    sim.run();
    EXPECT_EQ(showing(0), clip);
    EXPECT_EQ(showing(1), " 1");
  }
}

TEST_F(Keep, TheSwordHurtsOnTheClipsHitEvent) {
  meet_guard();
  run_until(guard, "Attack");
  sim.run(25);
  hold(0, 0, attack_button);
  sim.run(1 + 9);
  EXPECT_EQ(sim.get("health", guard), "100");
  sim.run();  // An event takes a tick to reach another entity.
  EXPECT_EQ(sim.get("health", guard), "75");
}

TEST_F(Keep, AGuardPatrolsAndWaitsTwoSecondsAtEachPoint) {
  EXPECT_NEAR(speed_of(guard), 3.5, 0.001);
  while (speed_of(guard, 1) > 0) continue;
  EXPECT_EQ(speed_of(guard, 59), 0);
  EXPECT_NEAR(speed_of(guard, 1), 3.5, 0.001);
}

TEST_F(Keep, AGuardChasesThenStrikesAtOnceAndEveryTwoSeconds) {
  meet_guard();
  EXPECT_NEAR(speed_of(guard, 1), 5, 0.001);
  run_until(guard, "Attack");
  EXPECT_LE(gap(), 2);
  sim.run(20);
  EXPECT_EQ(sim.get("health", player), "90");
  // Entering again earns no extra blow.
  sim.force("Alive/Chase", guard);
  sim.run(39);
  EXPECT_EQ(sim.state(guard), "Attack");
  EXPECT_EQ(sim.get("health", player), "90");
  sim.run(21);
  EXPECT_EQ(sim.get("health", player), "80");
}

TEST_F(Keep, AGuardResumesTheChaseOnlyBeyondTheWiderReach) {
  meet_guard();
  run_until(guard, "Attack");
  sim.run(30);
  const Vec3 away = sim.position(player) - sim.position(guard);
  hold(away.x.to_double() / 2, away.z.to_double() / 2);
  double widest = 0;
  for (; sim.state(guard) == "Attack"; sim.run()) widest = gap();
  EXPECT_NEAR(widest, 2.44, 0.04);
}

TEST_F(Keep, AGuardGivesUpAfterFiveSecondsUnseen) {
  meet_guard();
  sim.command(Leave{player});
  sim.run(2);
  const Ticks unseen = sim.now();
  run_until(guard, "Patrol");
  EXPECT_EQ(sim.now() - unseen, 150);
}

TEST_F(Keep, APlayerWhoStandsAtTheGateIsFoundKilledAndBornAgain) {
  stand_at_gate();
  run_until(player, "Dead");
  EXPECT_THAT(sim.take_log(guard), MatchesRegex("Chase@2.. Attack@3.."));
  sim.run(90);
  EXPECT_EQ(sim.get("health", player), "100");
}

TEST_F(Keep, AWoundedGuardFleesHealsAndPatrolsAgain) {
  sim.set("health", 29, guard);
  EXPECT_NEAR(speed_of(guard), 6, 0.001);
  run_until(guard, "Heal");
  EXPECT_LT(
      length(sim.position(guard) - Vec3{Fixed::from_int(6), {}, Fixed::from_int(12)}).to_double(),
      0.11);
  run_until(guard, "Patrol");
  EXPECT_NEAR(sim.number("health", guard), 60.2, 0.2);
}

TEST_F(Keep, ARoundEndsWhenEveryGuardHasFallenAndStartsAgain) {
  sim.run_to(39);
  for (std::uint32_t id = 2; id <= 4; ++id) sim.set("health", 0, {id});
  sim.run(200);
  EXPECT_EQ(sim.take_log(room_entity), "Waiting@0 Playing@30 Over@41 Waiting@191 Playing@221");
  EXPECT_THAT(sim.take_log(guard), HasSubstr("Dead@40 Patrol@191"));
}

}  // namespace
}  // namespace statecast::test
