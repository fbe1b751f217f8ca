// The send queue of one WebSocket. It allocates nothing while the client keeps up.
#pragma once

#include <list>

#include "core/limits.h"
#include "core/message_bytes.h"

namespace statecast::net {

class Outbox {
 public:
  bool empty() const { return !sending_; }
  std::size_t bytes() const { return sending_ ? front_.size() + waiting_bytes_ : 0; }
  /// The message being sent. It stays where it is until `pop`.
  const QueuedMessage& front() const { return front_; }

  /// One message may wait whatever its size. Otherwise a large message could be refused merely
  /// because it closely followed another.
  bool has_room_for(std::size_t bytes) const {
    return waiting_.empty() || waiting_bytes_ + bytes <= limits::queued_bytes;
  }

  void push(const MessageView& message) {
    if (sending_) {
      waiting_.emplace_back(message);
      waiting_bytes_ += message.size();
    } else {
      front_.assign(message);
      sending_ = true;
    }
  }

  void pop() {
    sending_ = !waiting_.empty();
    if (sending_) {
      front_ = std::move(waiting_.front());
      waiting_.pop_front();
      waiting_bytes_ -= front_.size();
    } else if (front_.head.capacity() > kept_bytes) {
      front_ = {};
    } else {
      front_.tail = {};
    }
  }

 private:
  static constexpr std::size_t kept_bytes = 64 << 10;

  bool sending_ = false;
  QueuedMessage front_;
  std::list<QueuedMessage> waiting_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace statecast::net
