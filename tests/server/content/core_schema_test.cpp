// Values in game files, spelt in each way that YAML 1.2's core schema allows.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

std::string variable_with(const std::string& type, const std::string& initial) {
  return "\nvariables: { it: { type: " + type + ", initial: " + initial + " } }";
}

std::string first_value(const std::string& type, const std::string& initial) {
  return TestWorld{variable_with(type, initial)}.get("it");
}

TEST(CoreSchema, IntegersMayBeHexadecimalOrOctal) {
  EXPECT_EQ(first_value("int", "0x10"), "16");
  EXPECT_EQ(first_value("int", "0x1e5"), "485");
  EXPECT_EQ(first_value("int", "0o17"), "15");
  EXPECT_EQ(first_value("int", "+017"), "17");
  EXPECT_EQ(first_value("int", "0xFF - 0o10"), "247");
  EXPECT_EQ(first_value("int", "0x7fffffffffffffff"), "9223372036854775807");
  EXPECT_EQ(first_value("float", "0x10"), "16");
  for (const char* bad : {"0x", "0xfg", "0o8", "0x8000000000000000"}) {
    EXPECT_THAT(errors_of(alone(variable_with("int", bad))), testing::HasSubstr("not a number"));
  }
}

TEST(CoreSchema, FloatsMayHaveExponentsAndBeInfinite) {
  EXPECT_EQ(first_value("float", "+1.5E2"), "150");
  EXPECT_EQ(first_value("float", "-.5"), "-0.5");
  EXPECT_EQ(first_value("float", "5."), "5");
  EXPECT_EQ(first_value("float", ".inf"), "infinity");
  EXPECT_EQ(first_value("float", "-.INF"), to_string(-Fixed::max()));
  EXPECT_EQ(first_value("int", "-7, min: -.inf, max: .Inf"), "-7");
  EXPECT_THAT(errors_of(alone(variable_with("float", ".nan"))),
              testing::HasSubstr("a value must be a number"));
}

TEST(CoreSchema, BooleansMayHaveCapitals) {
  for (const char* yes : {"True", "TRUE", "not False", "not FALSE"}) {
    EXPECT_EQ(first_value("bool", yes), "true");
  }
}

TEST(CoreSchema, NullMayHaveCapitals) {
  EXPECT_EQ(errors_of(alone("\nvariables: NULL\nstates: { A: Null, B: { enter: Null } }")), "");
}

TEST(CoreSchema, ColoursMayBeHexadecimalIntegers) {
  EXPECT_EQ(errors_of({{"game.yaml",
                        "game: g\nkinds: { it: it.yaml }\n"
                        "level: { boxes: { at: [0, 0, 0], size: [1, 1, 1], colour: 0x8a7f6d } }"},
                       {"it.yaml", "behaviour: it"}}),
            "");
}

TEST(CoreSchema, NamesAndTextsKeepTheirSpelling) {
  EXPECT_EQ(first_value("text", "0x10"), "'0x10'");
  EXPECT_EQ(first_value("enum, choices: [Null, True]", "True"), "True");
  TestWorld sim{"\nstates: { A: { transitions: { to: Null, after: 1 tick } }, Null: }"};
  sim.run(2);
  EXPECT_EQ(sim.state(), "Null");
}

}  // namespace
}  // namespace statecast::test
