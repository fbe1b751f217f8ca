#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

/// The variables keep the compiler from working it all out beforehand.
std::string value_of(const std::string& type, const std::string& expression) {
  const TestWorld sim{fmt::format(R"(
variables:
  result: {}
  zero: int
  two: {{ type: int, initial: 2 }}
  most: {{ type: int, initial: 9223372036854775807 }}
enter: {{ set: {{ result: "{}" }} }})",
                                  type, expression)};
  return sim.get("result");
}

TEST(CompiledExpression, OperatorsBindAsInArithmetic) {
  EXPECT_EQ(value_of("int", "1 + two * 3 - -4"), "11");
  EXPECT_EQ(value_of("int", "(1 + two) * 3 % 5"), "4");
  EXPECT_EQ(value_of("bool", "not two < 1 and zero == 1 or two >= 2"), "true");
  EXPECT_EQ(value_of("bool", "!(two != 2) && zero > 0"), "false");
}

TEST(CompiledExpression, DecimalsAreExactAndDivisionKeepsFractions) {
  EXPECT_EQ(value_of("bool", "0.1 * two + 0.1 == 0.3"), "true");
  EXPECT_EQ(value_of("float", "7 / two"), "3.5");
  EXPECT_EQ(value_of("int", "-7 % (two + 1)"), "2");
}

TEST(CompiledExpression, AQuotientIsRoundedFromItsExactValue) {
  const std::vector<std::pair<std::string, std::string>> results{
      {"floor(N / 1000000)", "2"},
      {"ceil((N + 2) / 1000000)", "4"},
      {"round((N - 500000) / 1000000)", "2"},
      {"floor(-(N + 2) / 1000000)", "-4"},
      {"round(-N / 2)", "-1500000"},
      {"floor(N / 7 * 7)", "2999999"},
      {"floor(N / 1000 / 1000 + 1)", "3"},
      {"floor(N / 1000000 % 3)", "2"},
      {"floor(min(N / 1000000, 9))", "2"},
      {"floor(if(N > 0, N / 1000000, 0.5))", "2"},
      {"floor(N / 1000000.0)", "2"},
      {"floor(N * 0.000001)", "2"}};
  for (const auto& [expression, result] : results) {
    // Once worked out as the game loads, and once as it runs.
    for (const char* number : {"2999999", "(2999997 + two)"}) {
      std::string text = expression;
      for (std::size_t at = text.find('N'); at != std::string::npos; at = text.find('N'))
        text.replace(at, 1, number);
      EXPECT_EQ(value_of("int", text), result) << text;
    }
  }
  EXPECT_EQ(value_of("int", "floor(most / 3 + most / most)"), "3074457345618258603");
  EXPECT_EQ(value_of("int", "floor(most / 9007199254740993 * 9007199254740993)"),
            "9223372036854775807");
  EXPECT_EQ(value_of("int", "floor(most)"), "9223372036854775807");
  EXPECT_EQ(value_of("int", "floor(most / two * two)"), "9223372036854775807");
}

TEST(CompiledExpression, AFloatMeetsConstantsThatAreRoundedAsItIs) {
  const TestWorld sim{R"(
tuning: { cell: 1 / 7, pi: 3.14159265 }
variables: { v: float, w: float, far: { type: float, initial: 2999999 }, a: int, b: int, c: int }
enter:
  - set: { v: cell, w: pi }
  - set: { a: floor(v / cell), b: ceil(w / pi), c: far // 1000000 })"};
  EXPECT_EQ(sim.get("a") + sim.get("b") + sim.get("c"), "112");
}

TEST(CompiledExpression, ARoundedValueThatHasSettledWakesNobody) {
  for (const char* condition :
       {"floor(min(charge, 1) / 0.2) < 0", "ceil(clamp(charge / 2, 0, 1) / 0.25) > 4",
        "min(floor(charge), 3) * 2 // 3 > 2"}) {
    TestWorld sim{fmt::format(R"(
variables: {{ charge: float }}
rates: {{ charge: 1 }}
states: {{ A: {{ transitions: {{ to: B, when: "{}" }} }}, B: }})",
                              condition)};
    sim.run(200);
    EXPECT_EQ(sim.wakes(), 0) << condition;
  }
}

TEST(CompiledExpression, FloorDivisionGoesWithTheRemainder) {
  EXPECT_EQ(value_of("int", "1 + 7 // two * 2"), "7");
  EXPECT_EQ(value_of("int", "-7 // two"), "-4");
  EXPECT_EQ(value_of("int", "7.5 // (two * 0.25)"), "15");
  EXPECT_EQ(value_of("int", "zero // zero"), "0");
  EXPECT_EQ(value_of("bool", "1 // zero == floor(1 / zero)"), "true");
}

TEST(CompiledExpression, QuotientsOfIntsAreExactOverTheWholeRange) {
  TestWorld sim{R"(
variables: { a: int, b: int, down: int, up: int, near: int, same: int }
update: { set: { down: floor(a / b), up: ceil(a / b), near: round(a / b), same: a // b } })"};
  Random random{5};
  const auto any = [&] { return random.between(-max_word, max_word) >> random.between(0, 62); };
  for (int i = 0; i < 300; ++i) {
    const Word a = any();
    const Word b = any() | 1;
    sim.command(Order{Order::Type::SetVariable, TestWorld::first, "a", {a}});
    sim.command(Order{Order::Type::SetVariable, TestWorld::first, "b", {b}});
    sim.run();
    const Word down = a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    ASSERT_EQ(fmt::format("{} {} {} {}", sim.get("down"), sim.get("up"), sim.get("near"),
                          sim.get("same")),
              fmt::format("{} {} {} {}", down, down + (a % b != 0 ? 1 : 0),
                          multiply_divide(a, 1, b), down))
        << a << " / " << b;
  }
}

TEST(CompiledExpression, TimesHaveUnits) {
  for (const char* time : {"2s", "2 s", "2000ms", "60 ticks", "2"})
    EXPECT_EQ(value_of("float", time), "2");
}

TEST(CompiledExpression, DivisionByZeroAndOverflowSaturate) {
  EXPECT_EQ(value_of("float", "1 / zero"), "infinity");
  EXPECT_EQ(value_of("bool", "-1 / zero < -1000000000"), "true");
  EXPECT_EQ(value_of("float", "0 / zero"), "0");
  EXPECT_EQ(value_of("int", "5 % zero"), "0");
  EXPECT_EQ(value_of("int", "most + 1"), "9223372036854775807");
  EXPECT_EQ(value_of("int", "-most * two"), "-9223372036854775807");
  EXPECT_EQ(value_of("float", "sqrt(-two)"), "0");
}

TEST(CompiledExpression, FunctionsGiveWhatTheirNamesSay) {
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

TEST(CompiledExpression, AConditionOnDriftingValuesTurnsOnTheRightTick) {
  const auto tick_of = [](const std::string& condition) {
    TestWorld sim{fmt::format(R"(
variables: {{ up: float, down: {{ type: float, initial: 10 }} }}
rates: {{ up: 3, down: -1 }}
states: {{ A: {{ transitions: {{ to: B, when: "{}" }} }}, B: }})",
                              condition)};
    sim.run(200);
    return sim.take_log();
  };
  EXPECT_EQ(tick_of("up >= down"), "A@0 B@75");
  EXPECT_EQ(tick_of("up == 6"), "A@0 B@60");
  EXPECT_EQ(tick_of("up * up > 9 and elapsed < 5"), "A@0 B@31");
  EXPECT_EQ(tick_of("sin(up * 30) < 0"), "A@0 B@61");
  EXPECT_EQ(tick_of("abs(up - 9) < 0.05"), "A@0 B@90");
}

}  // namespace
}  // namespace statecast::test
