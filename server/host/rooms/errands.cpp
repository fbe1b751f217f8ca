#include "host/rooms/errands.h"

#include <utility>

namespace statecast::rooms {

Errands::Errands(std::size_t threads) {
  while (threads_.size() < threads)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Errands::run(Errand errand) {
  ++unfinished_;
  const std::scoped_lock lock{mutex_};
  errands_.push_back(std::move(errand));
  has_errand_.notify_one();
}

void Errands::collect() {
  std::unique_lock lock{mutex_};
  const std::vector<Sequel> sequels = std::exchange(sequels_, {});
  lock.unlock();
  unfinished_ -= sequels.size();
  for (const Sequel& sequel : sequels) sequel();
}

void Errands::settle() {
  while (unfinished_ > 0) {
    std::unique_lock lock{mutex_};
    has_sequel_.wait(lock, [this] { return !sequels_.empty(); });
    lock.unlock();
    collect();
  }
}

void Errands::work(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (has_errand_.wait(lock, stop, [this] { return !errands_.empty(); })) {
    Errand errand = std::move(errands_.front());
    errands_.pop_front();
    lock.unlock();
    Sequel sequel = std::exchange(errand, nullptr)();
    lock.lock();
    sequels_.push_back(std::move(sequel));
    has_sequel_.notify_one();
  }
}

}  // namespace statecast::rooms
