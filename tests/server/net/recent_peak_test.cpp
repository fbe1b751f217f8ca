#include "net/recent_peak.h"

#include <gtest/gtest.h>

namespace statecast::net {
namespace {

TEST(RecentPeak, KeepsANumberForBetweenOneSpanAndTwo) {
  using std::chrono::seconds;
  for (const int when : {0, 4, 9}) {
    RecentPeak peak{seconds{10}};
    for (int now = 0; now < 40; ++now) {
      peak.add(now == when ? 7 : 1, Clock::time_point{seconds{now}});
      EXPECT_EQ(peak.value(), now >= when && now < 20 ? 7 : 1) << when << ", " << now;
    }
  }
}

}  // namespace
}  // namespace statecast::net
