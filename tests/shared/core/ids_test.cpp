#include "statecast/ids.h"

#include <gtest/gtest.h>

#include "core/limits.h"
#include "core/ramp.h"
#include "statecast/random.h"

namespace statecast {
namespace {

TEST(Tick, SaturatesAtZeroAndAtNever) {
  EXPECT_EQ(Tick{5} + 3, Tick{8});
  EXPECT_EQ(Tick{5} - 6, Tick{0});
  EXPECT_EQ(Tick{5} + max_word, Tick::never());
  EXPECT_EQ(Tick::never() + 1, Tick::never());
}

TEST(Tick, DifferencesAreSigned) { EXPECT_EQ(Tick{0} - Tick::never(), -Ticks{UINT32_MAX}); }

TEST(EntityId, HoldsTheLastSlotInItsLastGeneration) {
  const EntityId id = EntityId::of(limits::entities, EntityId::last_generation);
  EXPECT_EQ(id.index(), limits::entities);
  EXPECT_EQ(id.generation(), EntityId::last_generation);
  EXPECT_EQ(EntityId::from_word(id.number), id);
}

TEST(EntityId, AReusedSlotHasAnotherId) { EXPECT_NE(EntityId::of(7, 0), EntityId::of(7, 1)); }

TEST(EntityId, OnlyZeroIsNobody) {
  EXPECT_FALSE(EntityId{});
  EXPECT_TRUE(room_entity);
}

TEST(Ramp, GoesOnTheSameFromAnyTickAndThroughARecord) {
  Random random{3};
  constexpr Word step = Slope::parts_per_step;
  const Range bounds{-300, 300};
  for (int i = 0; i < 2000; ++i) {
    const Ramp first{.rate = Slope::from_parts(random.between(-3 * step, 3 * step)),
                     .carry = static_cast<std::int32_t>(random.between(1 - step, step - 1))};
    const Tick middle = Tick{} + random.between(0, 200);
    const Ramp second = Ramp::from_words(first.rebased(middle, bounds).words().data());
    ASSERT_EQ(second.rate, first.rate);
    const Tick later = middle + random.between(0, 200);
    ASSERT_EQ(second.at(later, bounds), first.at(later, bounds));
  }
}

TEST(Ramp, EqualsSingleStepsUpToItsBound) {
  const Ramp ramp{.base = 100, .rate = {-7}, .since = Tick{10}};
  const Range bounds{0, 100};
  Word stepped = ramp.base;
  for (Ticks n = 0; n < 20; ++n) {
    EXPECT_EQ(ramp.at(ramp.since + n, bounds), stepped);
    stepped = bounds.clamp(stepped + ramp.rate.whole);
  }
}

}  // namespace
}  // namespace statecast
