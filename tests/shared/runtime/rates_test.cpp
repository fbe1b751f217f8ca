// Rates that are slower than a float's least step on each tick.
#include <gtest/gtest.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

constexpr Ticks seconds_in_a_day = 86'400;

/// What the variable "x" will hold after so many seconds, if nothing wakes the entity.
double after(Ticks seconds, const std::string& yaml, Ticks tick_rate) {
  const Content content = game_of(alone(yaml), {{"tick_rate", std::to_string(tick_rate)}});
  const World world{*content.game};
  const Entity& entity = *world.population().find(TestWorld::first);
  EXPECT_EQ(entity.wake, Tick::never());
  const EntityView self = world.inspect(entity);
  const Variable& x = self.variable("x");
  return Fixed::from_raw(self.ramp(x.slot).at(Tick{} + seconds * tick_rate, x.bounds)).to_double();
}

TEST(SlowRates, OneADayIsOneAfterADayHoweverItIsWritten) {
  for (const char* rate :
       {"1 / 86400", "1 / 1440min", "0.000011574075", "daily", "two / 2 / 86400",
        "1 / 86400 * half * two", "2 / 86400 - 1 / 86400", "if(two > 1, 1 / 86400, 0)",
        "daily * half * half * half * half * half * half * half * half * 256"}) {
    for (const Ticks tick_rate : {1, 30, 128, 1000}) {
      const auto with = [&](const char* sign) {
        return fmt::format(R"yaml(
tuning: {{ daily: 1 / 86400 }}
variables: {{ x: float, two: {{ type: int, initial: 2 }}, half: {{ type: float, initial: 0.5 }} }}
rates: {{ x: "{}({})" }})yaml",
                           sign, rate);
      };
      EXPECT_EQ(after(seconds_in_a_day, with(""), tick_rate), 1) << rate << " at " << tick_rate;
      EXPECT_EQ(after(seconds_in_a_day, with("-"), tick_rate), -1) << rate << " at " << tick_rate;
    }
  }
}

TEST(SlowRates, AConditionOnOneWakesTheEntityOnceAndOnTime) {
  TestWorld sim{R"(
variables: { hunger: float }
rates: { hunger: 1 / 86400 }
states: { Fed: { transitions: { to: Peckish, when: hunger >= 0.00025 } }, Peckish: })"};
  sim.run(700);
  EXPECT_EQ(sim.take_log(), "Fed@0 Peckish@648");
  EXPECT_EQ(sim.wakes(), 1);
}

TEST(SlowRates, NothingIsLostToSettingTheVariableOrToStatesThatComeAndGo) {
  TestWorld sim{R"(
variables: { nudged: float, halftime: float }
rates: { nudged: 1 / 86400 }
update: { set: { nudged: -(-nudged) } }
states:
  On: { rates: { halftime: 2 / 86400 }, transitions: { to: Off, after: 1 tick } }
  Off: { transitions: { to: On, after: 1 tick } })"};
  sim.run(648);
  EXPECT_EQ(sim.get("nudged"), "0.00025");
  EXPECT_EQ(sim.get("halftime"), "0.00025");
}

TEST(SlowRates, AnOrdinaryRateIsExactAtATickRateThatDoesNotDivideIt) {
  EXPECT_EQ(after(600, "\nvariables: { x: float }\nrates: { x: -1 }", 128), -600);
}

TEST(SlowRates, TheSumOfTheSteepestRatesIsHeldToTheLimitAndComesBackToZero) {
  TestWorld sim{R"(
variables: { x: float }
states:
  Both:
    rates: { x: 1e9 }
    states: { Inner: { rates: { x: 1e9 } } }
    transitions: { to: Neither, after: 1 tick }
  Neither:)"};
  sim.run(10);
  EXPECT_EQ(sim.get("x"), to_string(Fixed::from_raw(INT32_MAX)));
}

}  // namespace
}  // namespace statecast::test
