// Carries messages from any number of threads to one thread. A steady flow allocates nothing.
#pragma once

#include <mutex>
#include <vector>

#include "core/message_bytes.h"
#include "statecast/function_ref.h"
#include "wire/codec.h"

namespace statecast {

/// Each message has a header, and bytes that stay aligned as FlatBuffers needs them.
template <typename Header>
class MessageQueue {
 public:
  /// Returns how many messages are now waiting, or 0 if the queue is closed.
  std::size_t push(Header header, const MessageView& message = {}) {
    const std::scoped_lock lock{mutex_};
    if (is_closed_) return 0;
    auto& [items, bytes] = filling_;
    items.push_back({std::move(header), bytes.size(), message.head.size(), message.tail});
    bytes.insert(bytes.end(), message.head.begin(), message.head.end());
    bytes.resize(bytes.size() + (-bytes.size() % wire::message_alignment));
    return items.size();
  }

  bool empty() const {
    const std::scoped_lock lock{mutex_};
    return filling_.items.empty();
  }

  /// Refuses later messages. Those that are waiting can still be drained.
  void close() {
    const std::scoped_lock lock{mutex_};
    is_closed_ = true;
  }

  /// Visits the waiting messages in order, and returns whether there were any. No lock is held
  /// meanwhile. `visit` must not throw.
  bool drain(FunctionRef<void(const Header&, const MessageView&)> visit) {
    {
      const std::scoped_lock lock{mutex_};
      if (filling_.items.empty()) return false;
      std::swap(filling_, draining_);
    }
    auto& [items, bytes] = draining_;
    for (Item& item : items)
      visit(item.header, {std::span{bytes}.subspan(item.start, item.size), std::move(item.tail)});
    if (bytes.capacity() > kept_bytes + 4 * bytes.size()) draining_ = {};
    items.clear();
    bytes.clear();
    return true;
  }

 private:
  static constexpr std::size_t kept_bytes = 1 << 20;

  struct Item {
    Header header;
    std::size_t start;
    std::size_t size;
    SharedBytes tail;
  };
  struct Batch {
    std::vector<Item> items;
    std::vector<std::uint8_t> bytes;
  };

  mutable std::mutex mutex_;
  bool is_closed_ = false;
  Batch filling_;
  Batch draining_;
};

}  // namespace statecast
