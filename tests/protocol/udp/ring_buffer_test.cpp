#include "udp/channel/ring_buffer.h"

#include <gtest/gtest.h>

#include <deque>

#include "statecast/random.h"

namespace statecast::test {
namespace {

TEST(RingBuffer, KeepsItsOrderAsItGrowsAndShrinks) {
  channel::RingBuffer<int> ring;
  std::deque<int> expected;
  Random random{1};
  for (int step = 0; step < 4000; ++step) {
    const bool is_growing = step / 500 % 2 == 0;
    if (expected.empty() || (random.next() % 4 == 0) != is_growing) {
      ring.extend() = expected.emplace_back(step);
    } else {
      ring.pop_front();
      expected.pop_front();
    }
    ASSERT_EQ(ring.size(), expected.size());
    for (std::size_t i = 0; i < ring.size(); ++i) ASSERT_EQ(ring[i], expected[i]);
  }
}

}  // namespace
}  // namespace statecast::test
