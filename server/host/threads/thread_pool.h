// A pool of threads in which a slow task delays no other.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "host/threads/scheduler.h"

namespace statecast::rooms {

/// It runs a fixed number of tasks at once, in the order in which they are due. A task that has run
/// for longer than `patience` keeps its thread but no longer counts, so another thread starts. The
/// kernel then shares the cores between the slow tasks and the rest.
class ThreadPool final : public Scheduler {
 public:
  static constexpr std::chrono::milliseconds patience{5};

  ThreadPool(std::size_t concurrency, std::size_t most_threads)
      : concurrency_(concurrency), most_threads_(most_threads) {}
  /// Waits for the tasks that are running, and drops the others.
  ~ThreadPool() override;

  Instant now() const override { return std::chrono::steady_clock::now(); }
  void schedule(std::shared_ptr<Task> task, Instant due) override;
  /// Runs `work` once.
  void post(std::function<void()> work);

 private:
  using Lock = std::unique_lock<std::mutex>;

  void work_loop();
  void run_first(Lock& lock, Instant now);
  /// When the first task may start. The queue must not be empty.
  Instant next_start() const;
  void wait(Lock& lock);
  /// Makes sure that some idle thread wakes by `next_start`.
  void wake_worker();

  std::size_t concurrency_;
  std::size_t most_threads_;
  std::mutex mutex_;
  Task::Queue queue_;
  std::vector<Instant> starts_;  ///< Of the running tasks that were not slow last time, in order.
  bool is_stopping_ = false;

  // One idle thread, the timekeeper, waits for the next task. The spares wait to be called.
  std::condition_variable timekeeper_;
  std::optional<Instant> timekeeper_wakes_;
  std::condition_variable spare_;
  std::size_t spares_ = 0;
  bool is_worker_waking_ = false;  ///< A spare or a new thread is on its way.
  std::vector<std::thread> threads_;
};

}  // namespace statecast::rooms
