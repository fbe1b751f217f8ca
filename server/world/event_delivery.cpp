// Delivers events between entities. A delayed event waits in the mailbox of its sender, which may
// still cancel it, until the tick before it is due.
#include <fmt/format.h>

#include "world/world.h"

namespace statecast {
namespace {

Tick due_tick(const PendingEvent& pending) { return Tick::from_word(pending.due.ceil()); }

}  // namespace

void World::send(const EntityView& from, EntityId to, const Event& event, Fixed delay, Word tag) {
  if (to != from.id()) changes_.sent.push_back({from.id(), event.id, to});
  if (is_explained(from.id())) changes_.dispatches.push_back({event, to});
  const Fixed least = to == from.id() ? Fixed{} : Fixed::one();
  const PendingEvent pending{Fixed::from_int(now().number) + std::max(delay, least), to, tag,
                             event};
  if (to == from.id() || delay > Fixed{}) {
    enqueue(population_[from.id().index()], pending);
  } else {
    deliver(pending);
  }
}

void World::cancel(const EntityView& from, Word tag) {
  Entity& sender = population_[from.id().index()];
  while (mailboxes_.take(sender, [&](const PendingEvent& pending) { return pending.tag == tag; })) {
  }
}

std::optional<Event> World::receive(const EntityView& self) {
  Entity& entity = population_[self.id().index()];
  if (Mailboxes::is_empty(entity)) return std::nullopt;
  const auto pending = mailboxes_.take(entity, [&](const PendingEvent& waiting) {
    return waiting.to == self.id() && due_tick(waiting) <= now();
  });
  return pending ? std::optional{pending->event} : std::nullopt;
}

void World::deliver(PendingEvent pending) {
  Entity* receiver = population_.find(pending.to);
  if (receiver == nullptr) return;
  pending.tag = 0;  // The receiver may not cancel it.
  enqueue(*receiver, pending);
  wake_by(*receiver, due_tick(pending));
}

void World::deliver_now(Entity& receiver, const Event& event) {
  enqueue(receiver, {.due = Fixed::from_int(now().number), .to = receiver.id(), .event = event});
  wake(receiver);
}

void World::enqueue(Entity& holder, const PendingEvent& pending) {
  touch(holder);
  if (mailboxes_.pending_events(holder).size() < limits::waiting_events)
    return mailboxes_.add(holder, pending);
  fault(self_of(holder),
        fmt::format("lost event \"{}\": at most {} can wait with an entity",
                    game().events[pending.event.id].name.text, limits::waiting_events));
}

void World::forward_due_events(Entity& sender, Tick tick) {
  const auto is_outgoing = [&](const PendingEvent& pending) {
    return pending.to != sender.id() && due_tick(pending) <= tick;
  };
  while (const auto pending = mailboxes_.take(sender, is_outgoing)) deliver(*pending);
}

Tick World::next_event_tick(const Entity& entity) const {
  Tick next = Tick::never();
  for (const PendingEvent& pending : mailboxes_.pending_events(entity)) {
    next = std::min(next, due_tick(pending) - (pending.to == entity.id() ? 0 : 1));
  }
  return next;
}

}  // namespace statecast
