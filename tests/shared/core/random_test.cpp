#include "statecast/random.h"

#include <gmock/gmock.h>

#include <map>

#include "shared/core/numbers.h"

namespace statecast {
namespace {

TEST(Random, FollowsThePublishedSplitMix64Stream) {
  Random random{0};
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4);
  EXPECT_EQ(random.next(), 0x06c45d188009454f);
}

TEST(Random, ResumesFromItsState) {
  Random original{7};
  original.next();
  Random resumed{original.state()};
  EXPECT_EQ(resumed.next(), original.next());
}

TEST(Random, DrawsEvenlyWithBothEndsIncluded) {
  Random random{1};
  std::map<Word, int> counts;
  for (int i = 0; i < 6000; ++i) ++counts[random.between(-2, 3)];
  EXPECT_EQ(counts.size(), 6);
  for (Word face = -2; face <= 3; ++face) EXPECT_NEAR(counts[face], 1000, 120) << face;
}

TEST(Random, AnEmptyRangeGivesItsLowEnd) {
  Random random{1};
  EXPECT_EQ(random.between(5, 5), 5);
  EXPECT_EQ(random.between(max_word, -max_word), max_word);
}

TEST(Random, TheWidestRangeIsCoveredOnBothSides) {
  Random random{1};
  int negative = 0;
  for (int i = 0; i < 1000; ++i) negative += random.between(-max_word, max_word) < 0 ? 1 : 0;
  EXPECT_NEAR(negative, 500, 60);
}

TEST(Random, AQuarterOfADiscLiesWithinHalfItsRadius) {
  Random random{1};
  int inner = 0;
  for (int i = 0; i < 4000; ++i) {
    const Vec3 point = random.in_disc(number("10"));
    ASSERT_EQ(point.y, Fixed{});
    ASSERT_LE(length(point), number("10"));
    inner += length(point) < number("5") ? 1 : 0;
  }
  EXPECT_NEAR(inner, 1000, 110);
}

}  // namespace
}  // namespace statecast
