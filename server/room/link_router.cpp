#include "room/link_router.h"

namespace statecast {

/// The link that a room sees. It forwards to the transport's link, but defers `close`.
class LinkRouter::Route final : public Link {
 public:
  Route(LinkRouter& router, Link& link) : outer(link), opened_on(router.ticks_), router_(router) {}

  bool send(const MessageView& message) override { return outer.send(message); }
  bool is_ready() const override { return outer.is_ready(); }
  void close(std::span<const std::uint8_t> message, CloseReason reason,
             std::string_view text) override {
    last_message.assign(message.begin(), message.end());
    goodbye = {reason, std::string{text}};
    const std::scoped_lock lock{router_.mutex_};
    router_.closing_.push_back(this);
  }
  void close(const Goodbye& why) {
    if (!goodbye) say_goodbye(*this, why.reason, why.text);
  }
  void with_room(FunctionRef<void(Room&)> call) const {
    if (handle != nullptr) handle->with_room(call);
  }

  Link& outer;
  Ticks opened_on;
  RoomHandle* handle = nullptr;  ///< Null until the Hello.
  std::optional<Goodbye> goodbye;
  std::vector<std::uint8_t> last_message;

 private:
  LinkRouter& router_;
};

LinkRouter::LinkRouter(Ticks tick_rate) : tick_rate_(tick_rate) {}

LinkRouter::~LinkRouter() = default;

void LinkRouter::connect(Link& link) { routes_[&link] = std::make_unique<Route>(*this, link); }

void LinkRouter::receive(Link& link, std::span<const std::uint8_t> message) {
  Route& route = *routes_.at(&link);
  if (route.handle == nullptr) {
    read_hello(route, message);
  } else {
    route.with_room([&](Room& room) { room.receive(route, message); });
  }
  finish_closing();
}

void LinkRouter::read_hello(Route& route, std::span<const std::uint8_t> message) {
  const wire::ClientMessage* read = wire::read_client_message(message);
  if (const auto error = protocol_error(read, /*is_first=*/true)) return route.close(*error);
  const wire::Hello& hello = *read->hello();
  const std::string_view carried = route.outer.ticket();
  const auto result =
      redeem(carried.empty() ? flatbuffers::GetStringView(hello.ticket()) : carried);
  const auto* admission = std::get_if<Admission>(&result);
  if (admission == nullptr) return route.close(std::get<Goodbye>(result));
  route.handle = admission->room;
  route.with_room([&](Room& room) { room.join(route, hello, admission->identity); });
}

void LinkRouter::reject(Link& link, CloseReason reason, std::string_view text) {
  Route& route = *routes_.at(&link);
  const Goodbye goodbye{reason, std::string{text}};
  route.with_room([&](Room& room) { room.reject(route, goodbye); });
  route.close(goodbye);
  finish_closing();
}

void LinkRouter::disconnect(Link& link, DisconnectCause cause) {
  Route& route = *routes_.at(&link);
  route.with_room([&](Room& room) { room.disconnect(route, cause); });
  routes_.erase(&link);
}

void LinkRouter::end_tick() {
  if (++ticks_ % tick_rate_ == 0) {
    const Ticks patience = limits::handshake_seconds * tick_rate_;
    for (const auto& [link, route] : routes_) {
      if (route->handle != nullptr || ticks_ - route->opened_on < patience) continue;
      route->close({CloseReason::Silent,
                    fmt::format("no Hello within {} seconds", limits::handshake_seconds)});
    }
  }
  finish_closing();
}

void LinkRouter::close_links(const RoomHandle* room, const Goodbye& goodbye) {
  for (const auto& [link, route] : routes_) {
    if (route->handle == room) route->close(goodbye);
  }
  finish_closing();
}

void LinkRouter::finish_closing() {
  for (Route* route : closing_) {
    Link* link = &route->outer;
    link->close(route->last_message, route->goodbye->reason, route->goodbye->text);
    routes_.erase(link);
  }
  closing_.clear();
}

}  // namespace statecast
