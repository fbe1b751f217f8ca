#include "room/liaison.h"

#include <spdlog/spdlog.h>

#include <deque>
#include <mutex>

#include "world/translation.h"

namespace statecast {

struct Inbox::Queue {
  std::shared_ptr<const Game> game;
  std::mutex mutex;
  std::deque<Order> orders;
};

void Inbox::send(EntityId to, std::string_view event, const NamedArguments& values) const {
  const std::scoped_lock lock{queue_->mutex};
  const EventTable& events = queue_->game->events;
  const EventId id = events.closest(event);
  if (id == EventId::Any)
    throw ArgumentError{fmt::format("the game has no event named {}", quoted_name(event))};
  Order order{Order::Type::SendEvent, to, std::string{event}, to_words(events.payload(id), values)};
  if (queue_->orders.size() == limits::waiting_messages)
    throw ArgumentError{
        fmt::format("{} events are waiting for the room already", limits::waiting_messages)};
  queue_->orders.push_back(std::move(order));
}

Liaison::Liaison(const World& world, std::shared_ptr<const Game> game, Hosting hosting)
    : world_(world), hosting_(std::move(hosting)) {
  inbox_.queue_ = std::make_shared<Inbox::Queue>();
  inbox_.queue_->game = std::move(game);
  if (hosting_.on_start) hosting_.on_start(inbox_);
  report();
}

void Liaison::collect(std::vector<Command>& commands) const {
  const std::scoped_lock lock{inbox_.queue_->mutex};
  take_some(inbox_.queue_->orders, limits::messages_per_tick, commands);
}

void Liaison::reload(std::shared_ptr<const Game> game) const {
  Inbox::Queue& queue = *inbox_.queue_;
  const std::scoped_lock lock{queue.mutex};
  for (Order& order : queue.orders) order = std::get<Order>(translate(order, *queue.game, *game));
  queue.game = std::move(game);
}

void Liaison::report() const {
  if (!hosting_.on_event) return;
  const Game& game = world_.game();
  for (const Changes::Emission& emission : world_.changes().emitted) {
    if (emission.to != Audience::Host) continue;
    const Event& event = emission.event;
    const HostEvent told{world_.now(), event.sender, game[emission.kind].name.text,
                         game.events[event.id].name.text,
                         to_arguments(game.events.payload(event.id), event.payload)};
    try {
      hosting_.on_event(told, inbox_);
    } catch (const std::exception& error) {
      spdlog::error("tick {}: the host failed on {}: {}", told.tick.number, quoted_name(told.name),
                    printable(error.what()));
    }
  }
}

}  // namespace statecast
