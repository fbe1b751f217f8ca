#include "room/host_bridge.h"

#include <spdlog/spdlog.h>

#include <deque>
#include <mutex>

#include "document/diagnostics.h"
#include "model/payload.h"
#include "world/translation.h"

namespace statecast {

void call_host(std::string_view occasion, FunctionRef<void()> call) {
  try {
    call();
  } catch (const std::exception& error) {
    spdlog::error("the host failed on {}: {}", occasion, printable(error.what()));
  }
}

std::string occasion_of(const HostEvent& event) {
  return fmt::format("{} of tick {}", quoted_name(event.name), event.tick.number);
}

std::vector<HostEvent> host_events(const World& world) {
  const Game& game = world.game();
  std::vector<HostEvent> events;
  for (const Changes::Emission& emission : world.changes().emitted) {
    if (emission.to != Audience::Host) continue;
    const Event& event = emission.event;
    events.push_back({world.now(), event.sender, game[emission.kind].name.text,
                      game.events[event.id].name.text,
                      to_arguments(game.events.payload(event.id), event.payload)});
  }
  return events;
}

Order order_to_send(const Game& game, EntityId to, std::string_view event,
                    const NamedArguments& values) {
  const EventId id = game.events.closest(event);
  if (id == EventId::Any) {
    throw ArgumentError{fmt::format("the game has no event named {}{}", quoted_name(event),
                                    suggest(event, game.events.names()))};
  }
  return {Order::Type::SendEvent, to, std::string{event},
          to_words(game.events.payload(id), values)};
}

struct Inbox::Queue {
  std::string room;
  std::shared_ptr<const Game> game;
  std::mutex mutex;
  std::deque<Order> orders;
};

const std::string& Inbox::room() const { return queue_->room; }

void Inbox::send(EntityId to, std::string_view event, const NamedArguments& values) const {
  const std::scoped_lock lock{queue_->mutex};
  Order order = order_to_send(*queue_->game, to, event, values);
  if (queue_->orders.size() == limits::waiting_messages)
    throw ArgumentError{
        fmt::format("{} events are waiting for the room already", limits::waiting_messages)};
  queue_->orders.push_back(std::move(order));
}

HostBridge::HostBridge(const World& world, std::shared_ptr<const Game> game, Hosting hosting,
                       std::string room)
    : world_(world), hosting_(std::move(hosting)) {
  inbox_.queue_ = std::make_shared<Inbox::Queue>();
  inbox_.queue_->room = std::move(room);
  inbox_.queue_->game = std::move(game);
  if (hosting_.on_start) hosting_.on_start(inbox_, world.now() != Tick{});
  report();
}

void HostBridge::collect(std::vector<Command>& commands) const {
  const std::scoped_lock lock{inbox_.queue_->mutex};
  take_some(inbox_.queue_->orders, limits::messages_per_tick, commands);
}

void HostBridge::reload(std::shared_ptr<const Game> game) const {
  Inbox::Queue& queue = *inbox_.queue_;
  const std::scoped_lock lock{queue.mutex};
  for (Order& order : queue.orders) order = std::get<Order>(translate(order, *queue.game, *game));
  queue.game = std::move(game);
}

void HostBridge::report() const {
  if (!hosting_.on_event) return;
  for (const HostEvent& event : host_events(world_))
    call_host(occasion_of(event), [&] { hosting_.on_event(event, inbox_); });
}

void HostBridge::report_end(bool has_moved) const {
  if (hosting_.on_end) call_host("the room's end", [&] { hosting_.on_end(inbox_, has_moved); });
}

}  // namespace statecast
