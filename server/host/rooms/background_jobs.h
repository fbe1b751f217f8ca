// A thread pool for slow work that must stay out of the tick: compiling, files, and etcd.
#pragma once

#include <functional>
#include <memory>

namespace statecast::rooms {

/// Call it from the main thread.
class BackgroundJobs {
 public:
  /// What is left to do on the main thread.
  using Completion = std::function<void()>;
  /// It runs on another thread, in no set order, and must not throw.
  using Job = std::function<Completion()>;

  explicit BackgroundJobs(std::size_t threads);
  ~BackgroundJobs();

  void run(Job job);
  /// Runs the completions of the jobs that are done.
  void collect();
  /// Waits for every job and runs its completion, including jobs that completions start. A
  /// completion must not call it.
  void settle();

 private:
  struct Queues;
  std::unique_ptr<Queues> queues_;
};

}  // namespace statecast::rooms
