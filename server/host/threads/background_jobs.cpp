#include "host/threads/background_jobs.h"

#include <utility>

namespace statecast::rooms {

void BackgroundJobs::run(Job job) {
  {
    const std::scoped_lock lock{mutex_};
    ++unfinished_;
  }
  workers_.post([this, job = std::move(job)]() mutable {
    // The job's captures, such as a closed room, are freed here and not on the main thread.
    Completion completion = std::exchange(job, nullptr)();
    post([this, completion = std::move(completion)] {
      completion();
      const std::scoped_lock lock{mutex_};
      --unfinished_;
    });
  });
}

void BackgroundJobs::post(Completion completion) {
  {
    const std::scoped_lock lock{mutex_};
    completions_.push_back(std::move(completion));
  }
  posted_.notify_one();
  wake_();
}

void BackgroundJobs::collect() {
  std::unique_lock lock{mutex_};
  const std::vector<Completion> ready = std::exchange(completions_, {});
  lock.unlock();
  for (const Completion& completion : ready) completion();
}

void BackgroundJobs::settle() {
  for (;;) {
    collect();
    std::unique_lock lock{mutex_};
    if (unfinished_ == 0 && completions_.empty()) return;
    posted_.wait(lock, [this] { return !completions_.empty(); });
  }
}

}  // namespace statecast::rooms
