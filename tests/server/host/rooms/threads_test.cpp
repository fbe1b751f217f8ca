// The threads that tick rooms, and those that run errands.
#include "host/rooms/crew.h"

#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "host/rooms/errands.h"

namespace statecast::rooms {
namespace {

TEST(Crew, EachIndexIsWorkedOnOnceAndItsWorkIsSeenAfterwards) {
  Crew crew{4};
  std::vector<std::size_t> visits(50);
  for (std::size_t round = 0; round < 20; ++round) {
    for (std::size_t count = 0; count <= visits.size(); ++count)
      crew.each(count, [&](std::size_t index) { ++visits[index]; });
  }
  for (std::size_t index = 0; index < visits.size(); ++index)
    EXPECT_EQ(visits[index], 20 * (visits.size() - index));
}

TEST(Crew, AllItsThreadsWorkAtOnce) {
  Crew crew{3};
  std::latch meeting{3};
  crew.each(3, [&](std::size_t /*index*/) { meeting.arrive_and_wait(); });
  EXPECT_TRUE(meeting.try_wait());
}

TEST(Errands, SequelsRunOnTheCallersThreadAndMayStartMore) {
  Errands errands{2};
  const std::thread::id own = std::this_thread::get_id();
  std::vector<bool> is_own;
  errands.run([&] {
    return [&, worker = std::this_thread::get_id()] {
      is_own = {worker == own, std::this_thread::get_id() == own};
      errands.run([&] { return [&] { is_own.push_back(std::this_thread::get_id() == own); }; });
    };
  });
  errands.settle();
  EXPECT_THAT(is_own, testing::ElementsAre(false, true, true));
}

}  // namespace
}  // namespace statecast::rooms
