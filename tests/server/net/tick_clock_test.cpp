#include "net/tick_clock.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

namespace statecast::net {
namespace {

using namespace std::chrono_literals;

class VirtualTicks : public testing::Test {
 protected:
  void tick(Clock::duration takes) {
    const auto began = std::max(now, clock.due());
    now = began + takes;
    if (const auto warning = clock.advance(began, now)) warnings.push_back(*warning);
  }

  const Clock::time_point start{1h};
  Clock::time_point now = start;
  TickClock clock{{30, start}, start};
  std::vector<std::string> warnings;
};

TEST_F(VirtualTicks, AnHourOfTicksTakesExactlyAnHour) {
  for (int i = 1; i < 30 * 3600; ++i) tick(7ms);
  EXPECT_EQ(clock.due(), start + 1h);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(VirtualTicks, ShortDelayIsMadeUp) {
  tick(200ms);
  for (int i = 2; i < 30; ++i) tick(1ms);
  EXPECT_EQ(clock.due(), start + 1s);
  EXPECT_THAT(warnings,
              testing::ElementsAre("the room cannot keep its tick rate: 1 tick took longer than "
                                   "the 33.3 ms allowed, at worst 200.0 ms"));
}

TEST_F(VirtualTicks, LongStallIsNotMadeUpInABurst) {
  now += 10s;
  int burst = 0;
  for (; clock.due() <= now; ++burst) tick(0ms);
  EXPECT_EQ(burst, 9);  // The one that was due, and a quarter of a second's worth.
  EXPECT_TRUE(clock.is_slow(now));
  EXPECT_EQ(clock.due(), start + 10s + clock.period()) << "it is in step with other rooms again";
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("behind real time")));
}

TEST_F(VirtualTicks, SteadyOverloadWarnsEveryFiveSeconds) {
  while (now < start + 12s) tick(50ms);
  ASSERT_EQ(warnings.size(), 3U);
  EXPECT_THAT(warnings[2], testing::HasSubstr("100 ticks took longer"));
  EXPECT_THAT(warnings[2], testing::HasSubstr("fell 1667 ms behind"));
}

}  // namespace
}  // namespace statecast::net
