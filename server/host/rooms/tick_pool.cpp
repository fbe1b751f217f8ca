#include "host/rooms/crew.h"

namespace statecast::rooms {

Crew::Crew(std::size_t threads) {
  while (helpers_.size() + 1 < threads)
    helpers_.emplace_back([this](const std::stop_token& stop) { help(stop); });
}

void Crew::Job::take_part() {
  for (std::size_t index = next++; index < count; index = next++) work(index);
}

void Crew::each(std::size_t count, FunctionRef<void(std::size_t)> work) {
  Job job{count, work};
  if (count < 2 || helpers_.empty()) return job.take_part();

  std::unique_lock lock{mutex_};
  job_ = &job;
  wanted_ = std::min(count - 1, helpers_.size());
  for (std::size_t i = 0; i < wanted_; ++i) called_.notify_one();
  lock.unlock();
  job.take_part();
  lock.lock();
  wanted_ = 0;  // One that has yet to wake is not waited for.
  finished_.wait(lock, [this] { return working_ == 0; });
}

void Crew::help(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (called_.wait(lock, stop, [this] { return wanted_ > 0; })) {
    Job& job = *job_;
    --wanted_;
    ++working_;
    lock.unlock();
    job.take_part();
    lock.lock();
    if (--working_ == 0) finished_.notify_one();
  }
}

}  // namespace statecast::rooms
