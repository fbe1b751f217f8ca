#include "world/timer_wheel.h"

#include <gtest/gtest.h>

#include <set>

#include "statecast/random.h"

namespace statecast {
namespace {

TEST(TimerWheel, GivesThoseThatAreDueHoweverFarAheadTheyWereSetOrReset) {
  constexpr std::array<Ticks, 6> waits{1, 2, 1023, 1024, 1025, 2048};
  Random random{1};
  TimerWheel wheel;
  std::vector<Tick> due(100, Tick::never());
  const auto set = [&](EntityIndex index, Tick tick) { wheel.add(index, due[index] = tick); };
  // More than fit in one chunk.
  for (EntityIndex index = 0; index < due.size(); ++index) set(index, Tick{3});

  std::size_t expired = 0;
  for (Tick now{1}; now < Tick{5000}; now = now + 1) {
    std::set<EntityIndex> expected;
    for (EntityIndex index = 0; index < due.size(); ++index) {
      if (due[index] == now) expected.insert(index);
    }
    std::set<EntityIndex> given;
    wheel.expire(
        now, [&](EntityIndex index) { return due[index]; },
        [&](EntityIndex index) { given.insert(index); });
    ASSERT_EQ(given, expected) << "tick " << now.number;
    expired += given.size();
    for (const EntityIndex index : given) set(index, now + waits[random.next() % waits.size()]);
    if (now.number % 40 == 0) set(static_cast<EntityIndex>(random.next() % due.size()), now + 1024);
  }
  EXPECT_GT(expired, 400);
}

}  // namespace
}  // namespace statecast
