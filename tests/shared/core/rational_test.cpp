#include "statecast/rational.h"

#include <gtest/gtest.h>

namespace statecast {
namespace {

TEST(Rational, RoundsEachWayOnBothSidesOfZero) {
  const auto results = [](Word numerator, Word denominator) {
    const Rational value{numerator, denominator};
    return std::array{saturate(value.floor()), saturate(value.ceil()), saturate(value.round())};
  };
  EXPECT_EQ(results(5, 2), (std::array<Word, 3>{2, 3, 3}));
  EXPECT_EQ(results(5, -2), (std::array<Word, 3>{-3, -2, -3}));
  EXPECT_EQ(results(-7, 3), (std::array<Word, 3>{-3, -2, -2}));
  EXPECT_EQ(results(6, 3), (std::array<Word, 3>{2, 2, 2}));
}

TEST(Rational, ALongProductStaysExactWhereItsTermsCancel) {
  Rational product{1};
  for (Word n = 1'000'000; n < 1'000'050; ++n) product = product * Rational{n + 1, n};
  EXPECT_EQ(product, Rational(1'000'050, 1'000'000));
}

TEST(Rational, ASumWhoseTermsOutgrowItLosesOnlyItsLastDigits) {
  Rational sum;
  for (Word n = 1; n <= 200; ++n) sum = sum + Rational{1, n};
  // The 200th harmonic number is 5.878030948121444...
  EXPECT_EQ(saturate((sum * Rational{1'000'000'000'000}).floor()), 5'878'030'948'121);
}

TEST(Rational, AHugeProductSaturatesAndKeepsItsSign) {
  Rational product{-1};
  for (int i = 0; i < 5; ++i) product = product * Rational{max_word};
  EXPECT_EQ(saturate(product.floor()), -max_word);
}

}  // namespace
}  // namespace statecast
