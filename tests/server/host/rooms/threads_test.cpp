// The threads that tick rooms, and those that run jobs.
#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "host/rooms/background_jobs.h"
#include "host/rooms/tick_pool.h"

namespace statecast::rooms {
namespace {

TEST(TickPool, EachIndexIsWorkedOnOnceAndItsWorkIsSeenAfterwards) {
  TickPool pool{4};
  std::vector<std::size_t> visits(50);
  for (std::size_t round = 0; round < 20; ++round) {
    for (std::size_t count = 0; count <= visits.size(); ++count)
      pool.each(count, [&](std::size_t index) { ++visits[index]; });
  }
  for (std::size_t index = 0; index < visits.size(); ++index)
    EXPECT_EQ(visits[index], 20 * (visits.size() - index));
}

TEST(TickPool, AllItsThreadsWorkAtOnce) {
  TickPool pool{3};
  std::latch meeting{3};
  pool.each(3, [&](std::size_t /*index*/) { meeting.arrive_and_wait(); });
  EXPECT_TRUE(meeting.try_wait());
}

TEST(BackgroundJobs, CompletionsRunOnTheCallersThreadAndMayStartMore) {
  BackgroundJobs jobs{2};
  const std::thread::id own = std::this_thread::get_id();
  std::vector<bool> is_own;
  jobs.run([&] {
    return [&, worker = std::this_thread::get_id()] {
      is_own = {worker == own, std::this_thread::get_id() == own};
      jobs.run([&] { return [&] { is_own.push_back(std::this_thread::get_id() == own); }; });
    };
  });
  jobs.settle();
  EXPECT_THAT(is_own, testing::ElementsAre(false, true, true));
}

}  // namespace
}  // namespace statecast::rooms
