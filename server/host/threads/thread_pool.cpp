#include "host/threads/thread_pool.h"

#include <algorithm>
#include <utility>

namespace statecast::rooms {
namespace {

class OneShot final : public Task {
 public:
  explicit OneShot(std::function<void()> work) : work_(std::move(work)) {}

  std::optional<Instant> run(Instant /*now*/) override {
    work_();
    return std::nullopt;
  }

 private:
  std::function<void()> work_;
};

}  // namespace

ThreadPool::~ThreadPool() {
  Lock lock{mutex_};
  is_stopping_ = true;
  lock.unlock();
  timekeeper_.notify_all();
  spare_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::schedule(std::shared_ptr<Task> task, Instant due) {
  const Lock lock{mutex_};
  if (task->is_running_) {
    task->asked_for_ = std::min(due, task->asked_for_.value_or(due));
    return;
  }
  auto& queued = task->queued_;
  if (queued && (*queued)->first <= due) return;
  if (queued) queue_.erase(*queued);
  queued = queue_.emplace(due, std::move(task));
  wake_worker();
}

void ThreadPool::post(std::function<void()> work) {
  schedule(std::make_shared<OneShot>(std::move(work)), now());
}

void ThreadPool::work_loop() {
  Lock lock{mutex_};
  is_worker_waking_ = false;
  while (!is_stopping_) {
    const Instant time = now();
    !queue_.empty() && next_start() <= time ? run_first(lock, time) : wait(lock);
  }
}

void ThreadPool::run_first(Lock& lock, Instant now) {
  auto node = queue_.extract(queue_.begin());
  Task& task = *node.mapped();
  task.queued_.reset();
  task.is_running_ = true;
  const bool counts = !task.was_slow_;
  if (counts) starts_.push_back(now);
  wake_worker();

  lock.unlock();
  std::optional<Instant> next = task.run(now);
  const bool was_slow = this->now() - now > patience;
  lock.lock();

  if (counts) starts_.erase(std::ranges::find(starts_, now));
  task.is_running_ = false;
  task.was_slow_ = was_slow;
  if (const auto asked = std::exchange(task.asked_for_, std::nullopt))
    next = std::min(*asked, next.value_or(*asked));
  if (next) {
    node.key() = *next;
    task.queued_ = queue_.insert(queue_.end(), std::move(node));
    return;
  }
  // Destroying the task may take long, and this thread is no longer counted as busy.
  wake_worker();
  lock.unlock();
  node = {};
  lock.lock();
}

Instant ThreadPool::next_start() const {
  const Instant due = queue_.begin()->first;
  if (starts_.size() < concurrency_) return due;
  return std::max(due, starts_[starts_.size() - concurrency_] + patience);
}

void ThreadPool::wait(Lock& lock) {
  if (timekeeper_wakes_) {
    wake_worker();
    ++spares_;
    spare_.wait(lock);
    --spares_;
    is_worker_waking_ = false;
    return;
  }
  const Instant until = queue_.empty() ? now() + std::chrono::hours{1} : next_start();
  timekeeper_wakes_ = until;
  timekeeper_.wait_until(lock, until);
  timekeeper_wakes_.reset();
}

void ThreadPool::wake_worker() {
  if (queue_.empty() || is_stopping_) return;
  if (timekeeper_wakes_) {
    if (next_start() >= *timekeeper_wakes_) return;
    timekeeper_wakes_ = Instant::min();
    return timekeeper_.notify_one();
  }
  if (is_worker_waking_) return;
  if (spares_ > 0) {
    is_worker_waking_ = true;
    return spare_.notify_one();
  }
  if (threads_.size() >= most_threads_) return;
  try {
    threads_.emplace_back([this] { work_loop(); });
    is_worker_waking_ = true;
  } catch (const std::system_error&) {
    if (threads_.empty()) throw;  // Otherwise the task waits for a thread that there is.
  }
}

}  // namespace statecast::rooms
