// Delivers events between entities. A delayed event waits in the mailbox of its sender, which may
// still cancel it, until the tick before it is due.
#include <fmt/format.h>

#include "world/world.h"

namespace statecast {
namespace {

Tick due_tick(const PendingEvent& letter) { return Tick::from_word(letter.due.ceil()); }

}  // namespace

void World::send(const EntityView& from, EntityId to, const Event& event, Fixed delay, Word tag) {
  if (to != from.id()) changes_.sent.push_back({from.id(), event.id, to});
  const Fixed least = to == from.id() ? Fixed{} : Fixed::one();
  const PendingEvent letter{Fixed::from_int(now().number) + std::max(delay, least), to, tag, event};
  if (to == from.id() || delay > Fixed{}) {
    post(population_[from.id().index()], letter);
  } else {
    deliver(letter);
  }
}

void World::cancel(const EntityView& from, Word tag) {
  Entity& sender = population_[from.id().index()];
  while (mailboxes_.take(sender, [&](const PendingEvent& letter) { return letter.tag == tag; })) {
  }
}

std::optional<Event> World::receive(const EntityView& self) {
  Entity& entity = population_[self.id().index()];
  if (Mailboxes::is_empty(entity)) return std::nullopt;
  const auto letter = mailboxes_.take(entity, [&](const PendingEvent& waiting) {
    return waiting.to == self.id() && due_tick(waiting) <= now();
  });
  return letter ? std::optional{letter->event} : std::nullopt;
}

void World::deliver(PendingEvent letter) {
  Entity* receiver = population_.find(letter.to);
  if (receiver == nullptr) return;
  letter.tag = 0;  // The receiver may not cancel it.
  post(*receiver, letter);
  wake_by(*receiver, due_tick(letter));
}

void World::hand(Entity& receiver, const Event& event) {
  post(receiver, {.due = Fixed::from_int(now().number), .to = receiver.id(), .event = event});
  wake(receiver);
}

void World::post(Entity& holder, const PendingEvent& letter) {
  touch(holder);
  if (mailboxes_.letters(holder).size() < limits::waiting_events)
    return mailboxes_.add(holder, letter);
  fault(self_of(holder),
        fmt::format("lost event \"{}\": at most {} can wait with an entity",
                    game().events[letter.event.id].name.text, limits::waiting_events));
}

void World::forward_letters(Entity& sender, Tick tick) {
  const auto is_outgoing = [&](const PendingEvent& letter) {
    return letter.to != sender.id() && due_tick(letter) <= tick;
  };
  while (const auto letter = mailboxes_.take(sender, is_outgoing)) deliver(*letter);
}

Tick World::next_letter(const Entity& entity) const {
  Tick next = Tick::never();
  for (const PendingEvent& letter : mailboxes_.letters(entity)) {
    next = std::min(next, due_tick(letter) - (letter.to == entity.id() ? 0 : 1));
  }
  return next;
}

}  // namespace statecast
