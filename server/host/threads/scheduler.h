// Runs tasks when they are due. Tests give rooms a scheduler with a virtual clock.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>

namespace statecast::rooms {

using Instant = std::chrono::steady_clock::time_point;

/// Work that runs again and again, on one thread at a time.
class Task {
 public:
  virtual ~Task() = default;

  /// Returns when to run next, or nothing to wait until it is scheduled again. It must not throw.
  virtual std::optional<Instant> run(Instant now) = 0;

 private:
  friend class ThreadPool;
  using Queue = std::multimap<Instant, std::shared_ptr<Task>>;

  std::optional<Queue::iterator> queued_;
  bool is_running_ = false;
  std::optional<Instant> asked_for_;  ///< While it was running.
  bool was_slow_ = false;
};

/// Any thread may use it.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  virtual Instant now() const = 0;
  /// Has the task run at `due`, unless it is to run sooner already.
  virtual void schedule(std::shared_ptr<Task> task, Instant due) = 0;
};

}  // namespace statecast::rooms
