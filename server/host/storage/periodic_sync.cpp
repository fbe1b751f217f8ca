#include "host/storage/periodic_sync.h"

#include "host/threads/polling_thread.h"

namespace statecast::rooms {

PeriodicSync::PeriodicSync()
    : thread_(polling_thread([this](const std::stop_token&) {
        const auto next = std::chrono::steady_clock::now() + std::chrono::seconds{1};
        sync_all();
        return next - std::chrono::steady_clock::now();
      })) {}

void PeriodicSync::add(const std::shared_ptr<const File>& file, OnFailure on_failure) {
  const std::scoped_lock lock{mutex_};
  written_[file] = std::move(on_failure);
}

void PeriodicSync::sync_all() {
  std::unique_lock lock{mutex_};
  const auto files = std::exchange(written_, {});
  lock.unlock();
  for (const auto& [file, on_failure] : files) {
    if (const auto open = file.lock()) open->start_sync();
  }
  for (const auto& [file, on_failure] : files) {
    try {
      if (const auto open = file.lock()) open->sync();
    } catch (const DiskError& error) {
      on_failure(error);
    }
  }
}

}  // namespace statecast::rooms
