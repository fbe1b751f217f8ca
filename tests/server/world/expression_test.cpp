#include <gmock/gmock.h>

#include "support/stage.h"

namespace statecast::test {
namespace {

/// The variables keep the compiler from working it all out beforehand.
std::string value_of(const std::string& type, const std::string& expression) {
  const Stage stage{fmt::format(R"(
variables:
  result: {}
  zero: int
  two: {{ type: int, initial: 2 }}
  most: {{ type: int, initial: 9223372036854775807 }}
enter: {{ set: {{ result: "{}" }} }})",
                                type, expression)};
  return stage.get("result");
}

TEST(Expression, OperatorsBindAsInArithmetic) {
  EXPECT_EQ(value_of("int", "1 + two * 3 - -4"), "11");
  EXPECT_EQ(value_of("int", "(1 + two) * 3 % 5"), "4");
  EXPECT_EQ(value_of("bool", "not two < 1 and zero == 1 or two >= 2"), "true");
  EXPECT_EQ(value_of("bool", "!(two != 2) && zero > 0"), "false");
}

TEST(Expression, DecimalsAreExactAndDivisionKeepsFractions) {
  EXPECT_EQ(value_of("bool", "0.1 * two + 0.1 == 0.3"), "true");
  EXPECT_EQ(value_of("float", "7 / two"), "3.5");
  EXPECT_EQ(value_of("int", "-7 % (two + 1)"), "2");
}

TEST(Expression, TimesHaveUnits) {
  for (const char* time : {"2s", "2 s", "2000ms", "60 ticks", "2"})
    EXPECT_EQ(value_of("float", time), "2");
}

TEST(Expression, DivisionByZeroAndOverflowSaturate) {
  EXPECT_EQ(value_of("float", "1 / zero"), "infinity");
  EXPECT_EQ(value_of("bool", "-1 / zero < -1000000000"), "true");
  EXPECT_EQ(value_of("float", "0 / zero"), "0");
  EXPECT_EQ(value_of("int", "5 % zero"), "0");
  EXPECT_EQ(value_of("int", "most + 1"), "9223372036854775807");
  EXPECT_EQ(value_of("int", "-most * two"), "-9223372036854775807");
  EXPECT_EQ(value_of("float", "sqrt(-two)"), "0");
}

TEST(Expression, FunctionsGiveWhatTheirNamesSay) {
  EXPECT_EQ(value_of("int", "clamp(9, zero, two) + min(two, 1) + max(two, 1) + abs(-two)"), "7");
  EXPECT_EQ(value_of("int", "floor(-two * 0.75) * 100 + ceil(two * 0.6) * 10 + round(two * 1.25)"),
            "-177");
  EXPECT_EQ(value_of("int", "pow(two, 10)"), "1024");
  EXPECT_EQ(value_of("float", "sin(15 * two) + cos(30 * two)"), "1");
  EXPECT_EQ(value_of("float", "distance([1, 1, 1], [4, 1, 3 + two])"), "5");
  EXPECT_EQ(value_of("float", "yaw_of([two, 0, 0])"), "90");
  EXPECT_EQ(value_of("vector", "direction(90 * two) * 3"), "[0, 0, -3]");
  EXPECT_EQ(value_of("int", "if(zero > 0, 1, two)"), "2");
}

TEST(Expression, AConditionOnDriftingValuesTurnsOnTheRightTick) {
  const auto tick_of = [](const std::string& condition) {
    Stage stage{fmt::format(R"(
variables: {{ up: float, down: {{ type: float, initial: 10 }} }}
rates: {{ up: 3, down: -1 }}
states: {{ A: {{ transitions: {{ to: B, when: "{}" }} }}, B: }})",
                            condition)};
    stage.run(200);
    return stage.take_story();
  };
  EXPECT_EQ(tick_of("up >= down"), "A@0 B@75");
  EXPECT_EQ(tick_of("up == 6"), "A@0 B@60");
  EXPECT_EQ(tick_of("up * up > 9 and elapsed < 5"), "A@0 B@31");
  EXPECT_EQ(tick_of("sin(up * 30) < 0"), "A@0 B@61");
  EXPECT_EQ(tick_of("abs(up - 9) < 0.05"), "A@0 B@90");
}

}  // namespace
}  // namespace statecast::test
