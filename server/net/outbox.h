// The messages on their way to one client. One that keeps up costs no allocation.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <vector>

#include "core/limits.h"

namespace statecast::net {

class Outbox {
 public:
  bool empty() const { return !sending_; }
  std::size_t bytes() const { return sending_ ? front_.size() + waiting_bytes_ : 0; }
  /// The message being sent. It stays where it is until `pop`.
  std::span<const std::uint8_t> front() const { return front_; }

  /// A single message may wait whatever its size, or a large one could be refused merely because
  /// it followed another closely.
  bool has_room_for(std::size_t bytes) const {
    return waiting_.empty() || waiting_bytes_ + bytes <= limits::queued_bytes;
  }

  void push(std::span<const std::uint8_t> message) {
    if (sending_) {
      waiting_.emplace_back(message.begin(), message.end());
      waiting_bytes_ += message.size();
    } else {
      front_.assign(message.begin(), message.end());
      sending_ = true;
    }
  }

  void pop() {
    sending_ = !waiting_.empty();
    if (sending_) {
      front_ = std::move(waiting_.front());
      waiting_.pop_front();
      waiting_bytes_ -= front_.size();
    } else if (front_.capacity() > kept_bytes) {
      front_ = std::vector<std::uint8_t>{};
    }
  }

 private:
  static constexpr std::size_t kept_bytes = 64 << 10;

  bool sending_ = false;
  std::vector<std::uint8_t> front_;
  std::list<std::vector<std::uint8_t>> waiting_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace statecast::net
