#include "host/rooms/tick_pool.h"

namespace statecast::rooms {

TickPool::TickPool(std::size_t threads) {
  while (workers_.size() + 1 < threads)
    workers_.emplace_back([this](const std::stop_token& stop) { work_loop(stop); });
}

void TickPool::Batch::drain() {
  for (std::size_t index = next++; index < count; index = next++) work(index);
}

void TickPool::each(std::size_t count, FunctionRef<void(std::size_t)> work) {
  Batch batch{count, work};
  if (count < 2 || workers_.empty()) return batch.drain();

  std::unique_lock lock{mutex_};
  batch_ = &batch;
  wanted_ = std::min(count - 1, workers_.size());
  for (std::size_t i = 0; i < wanted_; ++i) called_.notify_one();
  lock.unlock();
  batch.drain();
  lock.lock();
  wanted_ = 0;  // Do not wait for workers that have not woken yet.
  finished_.wait(lock, [this] { return working_ == 0; });
}

void TickPool::work_loop(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (called_.wait(lock, stop, [this] { return wanted_ > 0; })) {
    Batch& batch = *batch_;
    --wanted_;
    ++working_;
    lock.unlock();
    batch.drain();
    lock.lock();
    if (--working_ == 0) finished_.notify_one();
  }
}

}  // namespace statecast::rooms
