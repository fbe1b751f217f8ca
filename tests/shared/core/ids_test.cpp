#include "core/ids.h"

#include <gtest/gtest.h>

#include "core/limits.h"
#include "core/ramp.h"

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

TEST(Ramp, EqualsSingleStepsUpToItsBound) {
  const Ramp ramp{.base = 100, .rate = -7, .since = Tick{10}};
  const Range bounds{0, 100};
  Word stepped = ramp.base;
  for (Ticks n = 0; n < 20; ++n) {
    EXPECT_EQ(ramp.at(ramp.since + n, bounds), stepped);
    stepped = bounds.clamp(stepped + ramp.rate);
  }
}

}  // namespace
}  // namespace statecast
