#include "statecast/maths.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "shared/core/numbers.h"

namespace statecast {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double raw_unit = 1.0 / Fixed::scale;

/// Half a raw unit for rounding, and what a double itself loses on a number of that size.
double rounding_of(double value) { return raw_unit * 0.501 + value * 1e-15; }

TEST(Maths, SquareRootIsTheNearestNumber) {
  for (const Fixed value : numbers_of_every_size(1)) {
    const double exact = std::sqrt(abs(value).to_double());
    ASSERT_NEAR(sqrt(abs(value)).to_double(), exact, rounding_of(exact)) << to_string(value);
  }
}

TEST(Maths, SquareRootOfANegativeNumberIsZero) { EXPECT_EQ(sqrt(number("-4")), Fixed{}); }

TEST(Maths, LengthIsTheNearestNumberOrSaturates) {
  const auto x = numbers_of_every_size(1);
  const auto y = numbers_of_every_size(2);
  const auto z = numbers_of_every_size(3);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double exact = std::min(std::hypot(x[i].to_double(), y[i].to_double(), z[i].to_double()),
                                  Fixed::max().to_double());
    ASSERT_NEAR(length({x[i], y[i], z[i]}).to_double(), exact, rounding_of(exact)) << i;
    ASSERT_EQ(length({x[i], {}, {}}), abs(x[i]));
  }
}

TEST(Maths, ResizingKeepsTheDirection) {
  const Vec3 v{number("3"), {}, number("-4")};
  EXPECT_EQ(resized(v, length(v), Fixed::one()), (Vec3{number("0.6"), {}, number("-0.8")}));
  EXPECT_EQ(resized({}, {}, Fixed::one()), Vec3{});
}

TEST(Maths, SineAndCosineAreWithinARawUnitAtAnyAngle) {
  for (const Fixed degrees : numbers_of_every_size(1)) {
    const Fixed reduced = Fixed::from_raw(degrees.raw() % full_turn.raw());
    const double radians = reduced.to_double() * radians_per_degree;
    ASSERT_NEAR(sin(degrees).to_double(), std::sin(radians), raw_unit) << to_string(degrees);
    ASSERT_NEAR(cos(degrees).to_double(), std::cos(radians), raw_unit) << to_string(degrees);
  }
}

TEST(Maths, RoundAnglesAreExact) {
  EXPECT_EQ(sin(number("30")), number("0.5"));
  EXPECT_EQ(sin(number("-90")), number("-1"));
  EXPECT_EQ(cos(number("90")), Fixed{});
  EXPECT_EQ(cos(number("720")), Fixed::one());
}

TEST(Maths, YawRunsFromZTowardsX) {
  const Fixed one = Fixed::one();
  EXPECT_EQ(yaw_of({}), Fixed{});
  EXPECT_EQ(yaw_of({{}, one, one}), Fixed{});
  EXPECT_EQ(yaw_of({one, {}, one}), number("45"));
  EXPECT_EQ(yaw_of({one, {}, {}}), number("90"));
  EXPECT_EQ(yaw_of({{}, {}, -one}), number("180"));
  EXPECT_EQ(yaw_of({-one, {}, {}}), number("270"));
}

TEST(Maths, YawIsWithinARawUnitInAnyDirection) {
  const auto x = numbers_of_every_size(1);
  const auto z = numbers_of_every_size(2);
  for (std::size_t i = 0; i < 8 * x.size(); ++i) {
    const Vec3 direction{x[i / 8], {}, z[(i / 8 + i % 8) % z.size()]};
    const Fixed yaw = yaw_of(direction);
    const double exact =
        std::atan2(direction.x.to_double(), direction.z.to_double()) / radians_per_degree;
    ASSERT_NEAR(std::remainder(yaw.to_double() - exact, 360), 0, raw_unit) << i;
    ASSERT_TRUE(yaw >= Fixed{} && yaw < full_turn) << i;
  }
}

TEST(Maths, TheShortestTurnIsAtMostHalfATurn) {
  EXPECT_EQ(shortest_turn(number("350")), number("-10"));
  EXPECT_EQ(shortest_turn(number("-190")), number("170"));
  EXPECT_EQ(shortest_turn(number("180")), number("-180"));
}

}  // namespace
}  // namespace statecast
