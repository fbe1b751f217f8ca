#include "host/admin/history.h"

#include <fmt/format.h>

#include "host/admin/report_json.h"

namespace statecast::admin {
namespace {

using Cause = HistoryEntry::Cause;
using Fate = LoggedEvent::Fate;

constexpr std::size_t most_marks = 1000;

/// A machine may make such an entry on every tick, and that must crowd out no change of state.
bool is_minor(const HistoryEntry& entry) {
  return entry.entered.empty() &&
         (entry.cause == Cause::Transition || entry.cause == Cause::Reload);
}

bool repeats(const HistoryEntry& later, const HistoryEntry& earlier) {
  return is_minor(later) && is_minor(earlier) && !later.event && !earlier.event &&
         std::ranges::equal(later.candidates, earlier.candidates, [](const auto& a, const auto& b) {
           return a.text == b.text && a.taken == b.taken;
         });
}

std::string describe_set(const Behaviour& behaviour, const Order& order) {
  const Variable* variable = behaviour.find_variable(order.name);
  if (variable == nullptr || !variable->type.fits(order.words.size())) return "set " + order.name;
  std::vector<Word> held = order.words;
  if (!variable->type.is_collection()) {
    for (Word& word : held) word = variable->bounds.clamp(word);
  }
  std::string text = fmt::format("set {} to {}", order.name, show_briefly(variable->type, held));
  if (held == order.words) return text;
  return fmt::format("{} (asked for {})", text, show_briefly(variable->type, order.words));
}

/// Empty for an order that has another entry, or is in the log of events.
std::string describe(const Behaviour& behaviour, const Order& order) {
  switch (order.type) {
    case Order::Type::SetVariable: return describe_set(behaviour, order);
    case Order::Type::ForceState: return "force " + order.name;
    case Order::Type::Stop: return "stop";
    case Order::Type::Place: return "place";
    case Order::Type::SendEvent:
    case Order::Type::Spawn:
    case Order::Type::Remove: break;
  }
  return "";
}

/// An event from outside the world is handled on the tick of its order.
PastEvent received(const World& world, std::span<const Command> commands, EntityId by,
                   const Event& event) {
  PastEvent past{report_event(world, event)};
  const bool is_from_outside = std::ranges::any_of(commands, [&](const Command& command) {
    const auto* order = std::get_if<Order>(&command);
    return order != nullptr && order->type == Order::Type::SendEvent && order->entity == by &&
           order->sender == event.sender && world.game().events.closest(order->name) == event.id;
  });
  if (is_from_outside)
    past.origin = event.sender ? PastEvent::Origin::Message : PastEvent::Origin::Order;
  return past;
}

HistoryEntry entry_of(const World& world, const Changes::Decision& decision) {
  const Behaviour& behaviour = world.game()[decision.kind].behaviour;
  HistoryEntry entry{.tick = world.now(),
                     .entered = leaves_entered(world, decision.entity, decision.kind,
                                               decision.first_entry, decision.end_entry),
                     .writes = report_writes(decision)};
  for (const auto& [transition, verdict, readings, taken] : decision.candidates) {
    entry.candidates.push_back(
        {transition_id(behaviour, *transition), describe(behaviour, *transition),
         to_string(place_in(world.game(), transition->place)), taken, verdict, readings});
  }
  return entry;
}

}  // namespace

void History::observe(const World& world, std::span<const Command> commands, EntityId id) {
  const Changes& changes = world.changes();
  if (const Kind* kind = kind_of(world, id)) observe_arrival(world, commands, id, *kind);
  for (const Changes::Decision& decision : changes.decisions) {
    if (decision.entity != id) continue;
    std::optional<PastEvent> event;
    if (decision.event) {
      event = received(world, commands, id, *decision.event);
      add({changes.tick, decision.is_taken() ? Fate::Handled : Fate::Ignored, *event});
    }
    if (!decision.is_taken()) continue;
    HistoryEntry entry = entry_of(world, decision);
    entry.event = std::move(event);
    note(std::move(entry));
  }
  observe_events(world, id);
  if (std::ranges::count(changes.removed, id) > 0) note({changes.tick, Cause::Removal});
}

/// A machine starts, takes up a reload and is forced into states before it tries any transition.
void History::observe_arrival(const World& world, std::span<const Command> commands, EntityId id,
                              const Kind& kind) {
  const Changes& changes = world.changes();
  const Entity* entity = world.population().find(id);
  const bool starts = entity != nullptr && world.spawn_tick(*entity) == changes.tick;
  std::vector<HistoryEntry> entries;
  if (starts || changes.reloaded)
    entries.push_back({changes.tick, starts ? Cause::Start : Cause::Reload});
  std::size_t entering = 0;
  for (const Command& command : commands) {
    const auto* order = std::get_if<Order>(&command);
    // The orders that come with an entity, such as a player's save, are part of its start.
    if (order == nullptr || order->entity != id || starts) continue;
    std::string text = describe(kind.behaviour, *order);
    if (text.empty()) continue;
    if (order->type == Order::Type::ForceState) entering = entries.size();
    entries.push_back({changes.tick, Cause::Order, std::move(text)});
  }
  if (entries.empty()) return;

  const auto first = std::ranges::find(changes.decisions, id, &Changes::Decision::entity);
  entries[entering].entered = leaves_entered(
      world, id, kind.id, 0,
      first == changes.decisions.end() ? changes.entries.size() : first->first_entry);
  for (HistoryEntry& entry : entries) note(std::move(entry));
  has_start_ |= starts;
}

void History::observe_events(const World& world, EntityId id) {
  const Changes& changes = world.changes();
  for (const auto& [event, to] : changes.dispatches) {
    // An event to itself is logged as it arrives.
    if (event.sender != id || to == id) continue;
    const Kind* kind = kind_of(world, to);
    add({changes.tick,
         Fate::Sent,
         {report_event(world, event)},
         to,
         kind != nullptr ? kind->name.text : ""});
  }
  for (const Changes::Emission& emission : changes.emitted) {
    if (emission.event.sender == id)
      add({changes.tick, Fate::Emitted, {report_event(world, emission.event)}});
  }
}

void History::append(const History& later) {
  bool is_adjacent = !later.has_lost_first_entry_;
  has_lost_first_entry_ |= entries_.empty() && !is_adjacent;
  for (const HistoryEntry& entry : later.entries_) add(entry, std::exchange(is_adjacent, false));
  for (const LoggedEvent& event : later.events_) add(event);
  marks_.insert(marks_.end(), later.marks_.begin(), later.marks_.end());
  thin_marks();
  has_start_ |= later.has_start_;
}

void History::note(HistoryEntry entry) {
  if (!entry.entered.empty()) {
    const std::string& path = entry.entered.back();
    marks_.push_back({entry.tick, path.substr(path.rfind('/') + 1)});
    thin_marks();
  }
  add(std::move(entry), true);
}

void History::add(HistoryEntry entry, bool may_repeat_last) {
  if (may_repeat_last && !entries_.empty() && repeats(entry, entries_.back())) {
    entry.times += entries_.back().times;
    entry.first_tick = entries_.back().first_tick;
    entries_.pop_back();
  }
  const auto is_alike = [minor = is_minor(entry)](const HistoryEntry& other) {
    return is_minor(other) == minor;
  };
  entries_.push_back(std::move(entry));
  if (std::cmp_less_equal(std::ranges::count_if(entries_, is_alike), most_entries)) return;
  const auto oldest = std::ranges::find_if(entries_, is_alike);
  has_lost_first_entry_ |= oldest == entries_.begin();
  entries_.erase(oldest);
}

void History::add(LoggedEvent event) {
  events_.push_back(std::move(event));
  if (events_.size() > most_events) events_.pop_front();
}

void History::thin_marks() {
  if (marks_.size() > 2 * most_marks) thin_out(marks_, most_marks, &StateMark::tick);
}

}  // namespace statecast::admin
