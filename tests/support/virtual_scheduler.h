// Ticks rooms on real threads, by a clock that the caller moves.
#pragma once

#include <atomic>
#include <latch>
#include <unordered_map>

#include "host/threads/thread_pool.h"

namespace statecast::test {

class VirtualScheduler final : public rooms::Scheduler {
 public:
  explicit VirtualScheduler(std::size_t threads) : threads_(threads), pool_(threads, threads) {}

  rooms::Instant now() const override { return now_; }

  void schedule(std::shared_ptr<rooms::Task> task, rooms::Instant due) override {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = due_.try_emplace(std::move(task), due);
    entry->second = std::min(entry->second, due);
  }

  /// Moves the clock, runs each task that is due then, and waits for them.
  void run_at(rooms::Instant time) {
    now_ = time;
    std::vector<std::shared_ptr<rooms::Task>> ready;
    {
      const std::scoped_lock lock{mutex_};
      for (auto& [task, due] : due_) {
        if (due > time) continue;
        ready.push_back(task);
        due = rooms::Instant::max();
      }
    }
    std::atomic<std::size_t> next = 0;
    const auto done = std::make_shared<std::latch>(threads_);
    for (std::size_t i = 0; i < threads_; ++i) {
      pool_.post([&, done] {
        for (std::size_t index = next++; index < ready.size(); index = next++) {
          if (const auto due = ready[index]->run(time)) schedule(ready[index], *due);
        }
        done->count_down();
      });
    }
    done->wait();
    const std::scoped_lock lock{mutex_};
    std::erase_if(due_, [](const auto& entry) { return entry.second == rooms::Instant::max(); });
  }

 private:
  std::size_t threads_;
  std::atomic<rooms::Instant> now_;
  std::mutex mutex_;
  std::unordered_map<std::shared_ptr<rooms::Task>, rooms::Instant> due_;
  rooms::ThreadPool pool_;
};

}  // namespace statecast::test
