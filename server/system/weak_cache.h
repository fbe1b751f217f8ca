// A cache of large immutable values. Each value stays cached for as long as a caller holds it.
#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace statecast {

/// Thread-safe.
template <typename Key, typename Value>
class WeakCache {
 public:
  /// `make` returns a shared pointer. Other callers with the same key wait for its result.
  template <typename Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::scoped_lock lock{entry->mutex};
    std::shared_ptr<const Value> value = entry->value.lock();
    if (!value) entry->value = value = make();
    return value;
  }

  /// Returns an equal value that is already in use, or else `value`.
  std::shared_ptr<const Value> intern(const Key& hash, Value value) {
    auto own = std::make_shared<const Value>(std::move(value));
    const auto shared = get(hash, [&] { return own; });
    return shared == own || *shared == *own ? shared : own;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Value> value;
  };

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(entries_, [](const auto& item) {
      if (item.second.use_count() > 1) return false;
      const std::scoped_lock unused{item.second->mutex};
      return item.second->value.expired();
    });
    std::shared_ptr<Entry>& entry = entries_[key];
    if (!entry) entry = std::make_shared<Entry>();
    return entry;
  }

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> entries_;
};

}  // namespace statecast
