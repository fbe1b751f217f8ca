// A parallel for-loop, which ticks all rooms on a fixed set of threads and allocates nothing.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "statecast/function_ref.h"

namespace statecast::rooms {

class TickPool {
 public:
  /// The caller of `each` is one of the threads.
  explicit TickPool(std::size_t threads);

  /// Calls `work` for each index below `count`, and waits for all the calls. A free thread takes
  /// the next index, so a slow call delays no other. `work` must not throw.
  void each(std::size_t count, FunctionRef<void(std::size_t)> work);

 private:
  struct Batch {
    std::size_t count;
    FunctionRef<void(std::size_t)> work;
    std::atomic<std::size_t> next = 0;

    void drain();
  };

  void work_loop(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any called_;
  std::condition_variable finished_;
  Batch* batch_ = nullptr;
  std::size_t wanted_ = 0;  ///< Workers that the batch could still use.
  std::size_t working_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace statecast::rooms
