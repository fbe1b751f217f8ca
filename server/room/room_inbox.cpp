#include "room/room_inbox.h"

#include <algorithm>

namespace statecast {
namespace {

/// About what the queue takes for a message, apart from its bytes.
constexpr std::size_t item_bytes = 64;

}  // namespace

const Goodbye* RoomInbox::push(Type type, std::shared_ptr<RoutedLink> route,
                               std::span<const std::uint8_t> bytes) {
  route->bytes_to_room_ += bytes.size() + item_bytes;
  return queue_.push({type, std::move(route)}, {bytes}) == 0 ? &*goodbye_ : nullptr;
}

void RoomInbox::deliver(Room& room) {
  std::exception_ptr failure;
  queue_.drain([&](const Header& header, const MessageView& message) {
    if (!track(header, message.size()) || failure) return;
    RoutedLink& route = *header.route;
    try {
      if (header.type == Type::Message) {
        room.receive(route, message.head);
      } else if (header.type == Type::Hello) {
        room.join(route, *wire::read_client_message(message.head)->hello(), route.identity_);
      } else if (const auto* goodbye = std::get_if<Goodbye>(&route.ending_)) {
        room.reject(route, *goodbye);
      } else {
        room.disconnect(route, std::get<DisconnectCause>(route.ending_));
      }
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void RoomInbox::wake_routers() {
  for (const std::shared_ptr<RouterOutbox>& outbox : outboxes_) outbox->announce();
}

void RoomInbox::close(Goodbye goodbye) {
  goodbye_ = std::move(goodbye);
  queue_.close();
  queue_.drain(
      [this](const Header& header, const MessageView& message) { track(header, message.size()); });
  for (const std::shared_ptr<RoutedLink>& route : std::exchange(routes_, {})) {
    if (!route->is_closed_by_room_) say_goodbye(*route, goodbye_->reason, goodbye_->text);
  }
}

bool RoomInbox::track(const Header& header, std::size_t bytes) {
  header.route->bytes_to_room_ -= bytes + item_bytes;
  if (header.type == Type::End) routes_.erase(header.route);
  if (header.type == Type::Hello) {
    routes_.insert(header.route);
    if (std::ranges::count(outboxes_, header.route->outbox_) == 0)
      outboxes_.push_back(header.route->outbox_);
    ++hellos_;
  }
  return !header.route->is_closed_by_room_;
}

}  // namespace statecast
