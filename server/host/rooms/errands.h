// Slow work that is kept out of the tick: compiling, files, and etcd.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace statecast::rooms {

class Errands {
 public:
  /// What is left to do on the main thread.
  using Sequel = std::function<void()>;
  /// It runs on another thread, in no set order, and must not throw.
  using Errand = std::function<Sequel()>;

  explicit Errands(std::size_t threads);

  void run(Errand errand);
  /// Runs the sequels of those that are done.
  void collect();
  /// The same, but waits until there is none left, of those that sequels start too.
  void settle();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any has_errand_;
  std::condition_variable has_sequel_;
  std::deque<Errand> errands_;
  std::vector<Sequel> sequels_;
  std::size_t unfinished_ = 0;  ///< The main thread's own.
  std::vector<std::jthread> threads_;
};

}  // namespace statecast::rooms
