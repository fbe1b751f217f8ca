// The bytes of an outgoing message: a head of its own, then a tail that many messages may share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace statecast {

/// Bytes that never change, and last as long as any copy of this does.
struct SharedBytes {
  std::shared_ptr<const void> owner;
  std::span<const std::uint8_t> bytes;
};

/// A message whose head is valid only during the call that it is passed to.
struct MessageView {
  std::span<const std::uint8_t> head;
  SharedBytes tail;

  std::size_t size() const { return head.size() + tail.bytes.size(); }

  std::vector<std::uint8_t> copy() const { return copy(0, size()); }
  /// The range must lie within the message.
  std::vector<std::uint8_t> copy(std::size_t from, std::size_t count) const {
    const std::size_t from_head = std::min(from, head.size());
    const auto first = head.subspan(from_head, std::min(count, head.size() - from_head));
    const auto second = tail.bytes.subspan(from - from_head, count - first.size());
    std::vector<std::uint8_t> bytes(count);
    std::ranges::copy(second, std::ranges::copy(first, bytes.begin()).out);
    return bytes;
  }
};

/// A message in a queue. It copies the head and shares the tail.
struct QueuedMessage {
  QueuedMessage() = default;
  explicit QueuedMessage(const MessageView& message) { assign(message); }

  /// Reuses the head's memory.
  void assign(const MessageView& message) {
    head.assign(message.head.begin(), message.head.end());
    tail = message.tail;
  }
  MessageView view() const { return {head, tail}; }
  std::size_t size() const { return head.size() + tail.bytes.size(); }

  std::vector<std::uint8_t> head;
  SharedBytes tail;
};

}  // namespace statecast
