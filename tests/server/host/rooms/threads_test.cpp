// The threads that tick rooms, run jobs and call the host.
#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "host/threads/background_jobs.h"
#include "support/loopback.h"

namespace statecast::rooms {
namespace {

/// Runs until it is told to stop, and notices if it is ever on two threads.
struct CountingTask final : Task {
  std::optional<Instant> run(Instant now) override {
    EXPECT_FALSE(is_inside.exchange(true));
    ++runs;
    is_inside = false;
    return repeats ? std::optional{now} : std::nullopt;
  }

  std::atomic<bool> repeats = true;
  std::atomic<bool> is_inside = false;
  std::atomic<int> runs = 0;
};

TEST(ThreadPool, TasksThatAreStuckDelayNoOtherHoweverManyTheyAre) {
  constexpr int stuck = 10;
  std::latch meeting{stuck + 1};
  std::latch released{1};
  const auto counter = std::make_shared<CountingTask>();
  ThreadPool pool{1, stuck + 1};
  for (int i = 0; i < stuck; ++i) {
    pool.post([&] {
      meeting.count_down();
      released.wait();
    });
  }
  meeting.arrive_and_wait();
  pool.schedule(counter, pool.now());
  EXPECT_TRUE(net::eventually([&] { return counter->runs > 1000; }));
  released.count_down();
}

TEST(ThreadPool, ATaskIsOnOneThreadAtATimeAndMissesNoCall) {
  const auto task = std::make_shared<CountingTask>();
  task->repeats = false;
  ThreadPool pool{4, 4};
  const std::jthread rival{[&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      pool.schedule(task, pool.now() + std::chrono::hours{1});
      std::this_thread::yield();
    }
  }};
  for (int round = 0; round < 100; ++round) {
    const int before = task->runs;
    pool.schedule(task, pool.now());
    ASSERT_TRUE(net::eventually([&] { return task->runs > before; }));
  }
}

TEST(BackgroundJobs, CompletionsRunOnTheCallersThreadAndMayStartMore) {
  BackgroundJobs jobs{[] {}};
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
