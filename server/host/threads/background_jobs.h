// Slow work that must stay off the main thread, such as compiling, files and etcd, and its results.
#pragma once

#include "host/threads/thread_pool.h"

namespace statecast::rooms {

class BackgroundJobs {
 public:
  /// What is left to do on the main thread.
  using Completion = std::function<void()>;
  /// It runs on another thread, in no set order, and must not throw.
  using Job = std::function<Completion()>;

  /// `wake` is called, on any thread, when there is a completion to collect.
  explicit BackgroundJobs(std::function<void()> wake) : wake_(std::move(wake)) {}

  // Any thread may call these.
  void run(Job job);
  void post(Completion completion);

  /// Runs the completions that are waiting.
  void collect();
  /// Waits for every job and runs its completion, including jobs that completions start. A
  /// completion must not call it.
  void settle();

 private:
  /// Jobs mostly wait, for a disk or for etcd.
  static constexpr std::size_t concurrency = 8;
  /// Bounds the memory that resuming many rooms at once takes.
  static constexpr std::size_t most_threads = 32;

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Completion> completions_;
  std::size_t unfinished_ = 0;
  ThreadPool workers_{concurrency, most_threads};
};

}  // namespace statecast::rooms
