// One client's way between the thread of its socket and the thread of its room.
#pragma once

#include <atomic>
#include <functional>
#include <variant>

#include "core/limits.h"
#include "room/handshake.h"
#include "room/message_queue.h"

namespace statecast {

class RoomInbox;
class RoutedLink;

/// What rooms have sent to the links of one router.
struct RouterOutbox {
  struct Header {
    std::shared_ptr<RoutedLink> route;
    std::optional<Goodbye> goodbye;  ///< If set, the message is the link's last.
  };

  /// A room with more clients than this has its first frames sent while it writes the rest.
  static constexpr std::size_t full_batch = 256;

  /// A goodbye or a full batch wakes the router. Anything else waits for `announce`.
  void push(Header header, const MessageView& message) {
    const bool is_goodbye = header.goodbye.has_value();
    if (queue.push(std::move(header), message) == full_batch || is_goodbye) announce();
  }

  /// Wakes the router, unless nothing is waiting or it has been woken already.
  void announce() {
    if (!queue.empty() && !is_announced.exchange(true)) wake();
  }

  std::function<void()> wake;              ///< Has the router's thread call `flush`.
  std::atomic<bool> is_announced = false;  ///< The router clears it before it drains the queue.
  MessageQueue<Header> queue;
};

/// The link that a room sees. It queues what it is sent for the router that has the real link.
class RoutedLink final : public Link, public std::enable_shared_from_this<RoutedLink> {
 public:
  RoutedLink(std::shared_ptr<RouterOutbox> outbox, Link& link, Ticks opened_on)
      : outbox_(std::move(outbox)), link_(&link), opened_on_(opened_on) {}

  /// If the real link has no space for the message, the room hears of it later.
  bool send(const MessageView& message) override {
    bytes_to_client_ += message.size();
    outbox_->push({shared_from_this()}, message);
    return true;
  }

  bool is_ready() const override { return was_ready_ && bytes_to_client_ <= limits::ready_bytes; }

  void close(std::span<const std::uint8_t> last_message, CloseReason reason,
             std::string_view text) override {
    is_closed_by_room_ = true;
    outbox_->push({shared_from_this(), Goodbye{reason, std::string{text}}}, {last_message});
  }

 private:
  friend class LinkRouter;
  friend class RoomInbox;

  std::shared_ptr<RouterOutbox> outbox_;
  std::atomic<bool> was_ready_ = true;  ///< The real link, when the router last looked.
  // What is waiting in the queues.
  std::atomic<std::size_t> bytes_to_client_ = 0;
  std::atomic<std::size_t> bytes_to_room_ = 0;

  // The router writes these before it tells the room of the Hello, and of the link's end.
  Identity identity_;
  std::variant<DisconnectCause, Goodbye> ending_;

  // Only the router's thread uses these.
  Link* link_;                       ///< Null once it has ended.
  std::shared_ptr<RoomInbox> room_;  ///< Null until the Hello.
  Ticks opened_on_;
  Ticks messages_this_second_ = 0;

  // Only the room's thread uses this.
  bool is_closed_by_room_ = false;
};

}  // namespace statecast
