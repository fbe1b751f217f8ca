// What one entity did over a span of ticks, and why. It is in words, so it outlasts a reload.
#pragma once

#include <deque>

#include "world/transition_log.h"

namespace statecast::admin {

struct PastEvent : EventReport {
  enum class Origin : std::uint8_t { Entity, Message, Order } origin = Origin::Entity;
};

struct PastCandidate {
  std::string transition;
  std::string text;
  std::string place;
  bool taken = false;
  std::string verdict;
  std::vector<TransitionReport::Reading> readings;
};

/// One thing that an entity did, or that was done to it.
struct HistoryEntry {
  enum class Cause : std::uint8_t { Start, Transition, Order, Reload, Removal };

  Tick tick;
  Cause cause = Cause::Transition;
  std::string order;
  std::optional<PastEvent> event;
  std::vector<PastCandidate> candidates;
  std::vector<std::string> entered;  ///< The paths of leaves.
  std::vector<WriteReport> writes;
  std::size_t times = 1;  ///< How often in a row it happened. The rest is of the last time.
  Tick first_tick = tick;
};

struct LoggedEvent {
  enum class Fate : std::uint8_t { Handled, Ignored, Sent, Emitted };

  Tick tick;
  Fate fate = Fate::Handled;
  PastEvent event;
  EntityId to;
  std::string to_kind;
};

/// A change of state, for a timeline.
struct StateMark {
  Tick tick;
  std::string state;
};

/// It keeps the latest entries and events. However a session is cut into spans, appending their
/// histories gives the same entries and events as observing the whole. That is why a tick's history
/// does not depend on how the tick was reached.
class History {
 public:
  /// Of entries that change a state or are orders, and again of the other entries.
  static constexpr std::size_t most_entries = 32;
  static constexpr std::size_t most_events = 64;

  /// Call it after each step of a world that explains the entity.
  void observe(const World& world, std::span<const Command> commands, EntityId id);
  /// `later` must begin on the tick after this one's last.
  void append(const History& later);

  // Oldest first.
  const std::deque<HistoryEntry>& entries() const { return entries_; }
  const std::deque<LoggedEvent>& events() const { return events_; }
  /// Over the whole span, thinned out if there are thousands.
  const std::vector<StateMark>& marks() const { return marks_; }
  /// Whether the entity was spawned in the span, so that it has no earlier history.
  bool has_start() const { return has_start_; }

 private:
  void observe_arrival(const World& world, std::span<const Command> commands, EntityId id,
                       const Kind& kind);
  void observe_events(const World& world, EntityId id);
  /// Adds an entry that has just happened.
  void note(HistoryEntry entry);
  void add(HistoryEntry entry, bool may_repeat_last);
  void add(LoggedEvent event);
  void thin_marks();

  std::deque<HistoryEntry> entries_;
  std::deque<LoggedEvent> events_;
  std::vector<StateMark> marks_;
  bool has_start_ = false;
  /// If so, the first entry that is kept cannot be a repeat of the last one before the span.
  bool has_lost_first_entry_ = false;
};

/// Of items in order of their ticks, keeps the first in each of about `most` equal spans.
template <typename Item>
void thin_out(std::vector<Item>& items, std::size_t most, auto tick_of) {
  if (items.size() <= most) return;
  const Ticks span = std::invoke(tick_of, items.back()) - std::invoke(tick_of, items.front());
  const Ticks width = span / static_cast<Ticks>(most) + 1;
  const auto rest = std::ranges::unique(
      items, {}, [&](const Item& item) { return std::invoke(tick_of, item).number / width; });
  items.erase(rest.begin(), rest.end());
}

}  // namespace statecast::admin
