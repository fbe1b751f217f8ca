#include "host/reloader.h"

#include <utility>

namespace statecast::host {

std::optional<Watcher::News> Reloader::take() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(news_, std::nullopt);
}

void Reloader::watch(const std::stop_token& stop) {
  for (std::unique_lock lock{mutex_}; !stop.stop_requested();) {
    if (!news_) {
      lock.unlock();
      std::optional<Watcher::News> news = watcher_.poll();
      lock.lock();
      news_ = std::move(news);
    }
    stopping_.wait_for(lock, stop, Watcher::interval, [] { return false; });
  }
}

}  // namespace statecast::host
