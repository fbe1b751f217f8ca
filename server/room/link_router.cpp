#include "room/link_router.h"

namespace statecast {

LinkRouter::LinkRouter(Ticks tick_rate, Redeem redeem, std::function<void()> wake)
    : tick_rate_(tick_rate), redeem_(std::move(redeem)) {
  outbox_->wake = std::move(wake);
}

// Routes and the queues that hold them own each other, so both links are cut here.
LinkRouter::~LinkRouter() {
  for (const auto& [link, route] : routes_) route->room_.reset();
  outbox_->queue.close();
  outbox_->queue.drain([](const RouterOutbox::Header&, const MessageView&) {});
}

void LinkRouter::connect(Link& link) {
  routes_[&link] = std::make_shared<RoutedLink>(outbox_, link, ticks_);
}

void LinkRouter::receive(Link& link, std::span<const std::uint8_t> message) {
  RoutedLink& route = *routes_.at(&link);
  if (std::cmp_greater(++route.messages_this_second_,
                       limits::client_messages_per_tick * tick_rate_)) {
    return close(route, {CloseReason::TooFast, fmt::format("a client may send {} messages a tick",
                                                           limits::client_messages_per_tick)});
  }
  if (route.bytes_to_room_ > limits::unread_bytes)
    return close(route, {CloseReason::TooSlow, "the room is not reading what the client sends"});
  route.room_ ? pass_to_room(route, RoomInbox::Type::Message, message) : read_hello(route, message);
}

void LinkRouter::read_hello(RoutedLink& route, std::span<const std::uint8_t> message) {
  const wire::ClientMessage* read = wire::read_client_message(message);
  if (const auto error = protocol_error(read, /*is_first=*/true)) return close(route, *error);
  const std::string_view carried = route.link_->ticket();
  auto result =
      redeem_(carried.empty() ? flatbuffers::GetStringView(read->hello()->ticket()) : carried);
  auto* admission = std::get_if<Admission>(&result);
  if (admission == nullptr) return close(route, std::get<Goodbye>(result));
  route.room_ = std::move(admission->room);
  route.identity_ = std::move(admission->identity);
  pass_to_room(route, RoomInbox::Type::Hello, message);
}

void LinkRouter::pass_to_room(RoutedLink& route, RoomInbox::Type type,
                              std::span<const std::uint8_t> message) {
  // A room that has stopped says goodbye to the links that it knew, after their last frames.
  const Goodbye* goodbye = route.room_->push(type, route.shared_from_this(), message);
  if (goodbye != nullptr && type == RoomInbox::Type::Hello) close(route, Goodbye{*goodbye});
}

void LinkRouter::reject(Link& link, CloseReason reason, std::string_view text) {
  close(*routes_.at(&link), {reason, std::string{text}});
}

void LinkRouter::disconnect(Link& link, DisconnectCause cause) { end(*routes_.at(&link), cause); }

void LinkRouter::tick() {
  const bool starts_second = ++ticks_ % tick_rate_ == 0;
  for (auto next = routes_.begin(); next != routes_.end();) {
    RoutedLink& route = *(next++)->second;  // Closing the route erases it.
    route.was_ready_.store(route.link_->is_ready(), std::memory_order_relaxed);
    if (!starts_second) continue;
    route.messages_this_second_ = 0;
    if (route.room_ || ticks_ - route.opened_on_ < limits::handshake_seconds * tick_rate_) continue;
    close(route, {CloseReason::Silent,
                  fmt::format("no Hello within {} seconds", limits::handshake_seconds)});
  }
}

bool LinkRouter::flush() {
  outbox_->is_announced = false;
  return outbox_->queue.drain(
      [this](const RouterOutbox::Header& header, const MessageView& message) {
        RoutedLink& route = *header.route;
        Link* link = route.link_;
        if (link == nullptr) return;
        if (header.goodbye) {
          end(route, *header.goodbye);
          return link->close(message.head, header.goodbye->reason, header.goodbye->text);
        }
        if (!link->send(message)) return close(route, too_slow());
        route.was_ready_.store(link->is_ready(), std::memory_order_relaxed);
        route.bytes_to_client_ -= message.size();
      });
}

void LinkRouter::shut_down() {
  flush();
  while (!routes_.empty()) close(*routes_.begin()->second, shutting_down());
}

void LinkRouter::close(RoutedLink& route, const Goodbye& goodbye) {
  Link& link = *route.link_;
  end(route, goodbye);
  say_goodbye(link, goodbye.reason, goodbye.text);
}

void LinkRouter::end(RoutedLink& route, std::variant<DisconnectCause, Goodbye> ending) {
  const std::shared_ptr<RoutedLink> ended =
      std::move(routes_.extract(std::exchange(route.link_, nullptr)).mapped());
  route.ending_ = std::move(ending);
  if (const auto room = std::exchange(route.room_, nullptr))
    room->push(RoomInbox::Type::End, ended, {});
}

}  // namespace statecast
