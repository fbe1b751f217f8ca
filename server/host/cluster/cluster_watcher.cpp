#include "host/cluster/cluster_watcher.h"

#include <spdlog/spdlog.h>

#include "host/threads/polling_thread.h"

namespace statecast::cluster {

ClusterWatcher::ClusterWatcher(Etcd& etcd, std::string prefix, std::function<void()> wake)
    : etcd_(etcd), prefix_(std::move(prefix)), wake_(std::move(wake)) {
  thread_ = polling_thread([this, after = read_all()](const std::stop_token& stop) mutable {
    watch(std::exchange(after, 0), stop);
    return std::chrono::milliseconds{200};
  });
}

bool ClusterWatcher::update(ClusterState& state) {
  std::unique_lock lock{mutex_};
  const std::optional<Revision> starts_over = std::exchange(starts_over_, std::nullopt);
  const std::vector<Entry> changes = std::exchange(changes_, {});
  lock.unlock();
  if (starts_over) state.clear(*starts_over);
  for (const Entry& change : changes) state.apply(change);
  return starts_over || !changes.empty();
}

Revision ClusterWatcher::read_all() {
  Etcd::Result all = etcd_.list(prefix_);
  const std::scoped_lock lock{mutex_};
  starts_over_ = all.revision;
  changes_ = std::move(all.entries);
  wake_();
  return all.revision;
}

void ClusterWatcher::watch(Revision after, const std::stop_token& stop) {
  const auto take = [this](std::vector<Entry> changes) {
    const std::scoped_lock lock{mutex_};
    std::ranges::move(changes, std::back_inserter(changes_));
    wake_();
  };
  try {
    // Every later watch rereads all keys first, in case etcd has compacted its history.
    etcd_.watch(prefix_, after != 0 ? after : read_all(), take, stop);
  } catch (const std::runtime_error& error) {
    spdlog::debug("the watch on etcd has ended: {}", error.what());
  }
}

}  // namespace statecast::cluster
