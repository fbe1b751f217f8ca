#include "statecast/fixed.h"

#include <gtest/gtest.h>

#include "shared/core/numbers.h"

namespace statecast {
namespace {

TEST(Fixed, ReadsEverySpellingOfANumber) {
  for (const char* text : {"12.5", "+12.5", "012.500", "1.25e1", "125E-1", ".125e+2"}) {
    EXPECT_EQ(Fixed::parse(text), Fixed::from_raw(750'000)) << text;
  }
  EXPECT_EQ(Fixed::parse("-5."), Fixed::from_int(-5));
  EXPECT_EQ(Fixed::parse("0." + std::string(100, '3')), Fixed::ratio(1, 3));
  EXPECT_EQ(Fixed::parse("1" + std::string(100, '0') + "e-100"), Fixed::one());
  EXPECT_EQ(Fixed::parse("1e-2000000000"), Fixed{});
  EXPECT_EQ(Fixed::parse("0e2000000000"), Fixed{});
}

TEST(Fixed, RefusesWhatIsNoNumberOrTooLarge) {
  for (const char* text : {"", "-", ".", "1,5", "1.2.3", " 1", "1 ", "--1", "1e", "e1", "1e1.5",
                           "1e+-1", "0x10", "nan", "1e15", "-153722867280913", "1e2000000000"}) {
    EXPECT_EQ(Fixed::parse(text), std::nullopt) << text;
  }
}

TEST(Fixed, ReadingRoundsHalvesAwayFromZero) {
  EXPECT_EQ(number("0.000025").raw(), 2);
  EXPECT_EQ(number("-0.000025").raw(), -2);
  EXPECT_EQ(number("0.0000249").raw(), 1);
}

TEST(Fixed, PrintsShortDecimalsAsTheyWereWritten) {
  for (const char* text : {"0", "100", "-0.5", "3.1415", "0.0001", "-20000.05"}) {
    EXPECT_EQ(to_string(number(text)), text);
  }
}

TEST(Fixed, ReadsBackWhatItPrints) {
  for (Word raw = -Fixed::scale; raw <= Fixed::scale; ++raw) {
    ASSERT_EQ(Fixed::parse(to_string(Fixed::from_raw(raw))), Fixed::from_raw(raw));
  }
  for (const Fixed value : numbers_of_every_size(1))
    ASSERT_EQ(Fixed::parse(to_string(value)), value);
}

TEST(Fixed, DecimalsAndTickRatesAreExact) {
  EXPECT_EQ(number("0.1") + number("0.2"), number("0.3"));
  for (const Word rate : {20, 30, 60, 120}) EXPECT_EQ(number("5") / rate * rate, number("5"));
}

TEST(Fixed, ArithmeticSaturates) {
  const Fixed most = Fixed::max();
  EXPECT_EQ(most + Fixed::one(), most);
  EXPECT_EQ(-most - Fixed::one(), -most);
  EXPECT_EQ(most * most, most);
  EXPECT_EQ(most * -most, -most);
  EXPECT_EQ(most * Word{-2}, -most);
  EXPECT_EQ(most / number("0.5"), most);
  EXPECT_EQ(Fixed::from_int(-max_word), -most);
}

TEST(Fixed, IntermediateProductsDoNotOverflow) {
  const Fixed most = Fixed::max();
  EXPECT_EQ(most * Fixed::one(), most);
  EXPECT_EQ(most / most, Fixed::one());
  EXPECT_EQ(scaled(most, -most, most), -most);
}

TEST(Fixed, DivisionRoundsHalvesAwayFromZero) {
  EXPECT_EQ(multiply_divide(5, 1, 2), 3);
  EXPECT_EQ(multiply_divide(-5, 1, 2), -3);
  EXPECT_EQ(multiply_divide(5, 1, -2), -3);
  EXPECT_EQ(multiply_divide(-5, 1, -2), 3);
  EXPECT_EQ(multiply_divide(4, 1, 3), 1);
  EXPECT_EQ(multiply_divide(5, 1, 3), 2);
}

TEST(Fixed, DivisionByZeroGivesTheLargestNumberOfThatSign) {
  EXPECT_EQ(Fixed::from_raw(1) / Fixed{}, Fixed::max());
  EXPECT_EQ(-Fixed::one() / Word{0}, -Fixed::max());
  EXPECT_EQ(Fixed{} / Fixed{}, Fixed{});
}

TEST(Fixed, RoundsToWholeNumbersOnBothSidesOfZero) {
  const auto wholes = [](std::string_view text) {
    return std::array{number(text).floor(), number(text).round(), number(text).ceil()};
  };
  EXPECT_EQ(wholes("2.5"), (std::array<Word, 3>{2, 3, 3}));
  EXPECT_EQ(wholes("-2.5"), (std::array<Word, 3>{-3, -3, -2}));
  EXPECT_EQ(wholes("-2.4"), (std::array<Word, 3>{-3, -2, -2}));
  EXPECT_EQ(wholes("-2"), (std::array<Word, 3>{-2, -2, -2}));
}

TEST(Fixed, WrapTakesTheSignOfThePeriod) {
  EXPECT_EQ(wrap(-1, 5), 4);
  EXPECT_EQ(wrap(-5, 5), 0);
  EXPECT_EQ(wrap(6, -5), -4);
  EXPECT_EQ(wrap(6, 0), 0);
}

TEST(Fixed, HalfSizeStorageKeepsTheWorldAndSaturatesBeyond) {
  EXPECT_EQ(Fixed{Fixed32{number("-20000.0001")}}, number("-20000.0001"));
  EXPECT_EQ(Fixed32{Fixed::max()}.raw(), INT32_MAX);
  EXPECT_EQ(Fixed32{-Fixed::max()}.raw(), -INT32_MAX);
}

}  // namespace
}  // namespace statecast
