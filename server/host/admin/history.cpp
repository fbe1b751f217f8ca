#include "host/admin/history.h"

namespace statecast::admin {
namespace {

/// A choice that enters no state. A machine may make such a choice on every tick.
bool is_targetless(const HistoryEntry& entry) {
  return !entry.candidates.empty() && std::ranges::none_of(entry.candidates, [](const auto& each) {
    return each.taken && !each.transition->targets.empty();
  });
}

bool is_same_choice(const HistoryEntry& a, const HistoryEntry& b) {
  return a.event == b.event &&
         std::ranges::equal(a.candidates, b.candidates, [](const auto& one, const auto& other) {
           return one.transition == other.transition && one.taken == other.taken;
         });
}

}  // namespace

void History::observe(const World& world, std::span<const Command> commands,
                      FunctionRef<bool(EntityId)> is_wanted) {
  const Changes& changes = world.changes();
  // A step sets variables with its commands, and forces states later, as each machine runs.
  for (const bool forces : {false, true}) {
    for (const Command& command : commands) {
      const auto* order = std::get_if<Order>(&command);
      if (order != nullptr && (order->type == Order::Type::ForceState) == forces &&
          world.population().find(order->entity) != nullptr) {
        add(order->entity, {.tick = changes.tick, .order = *order});
      }
    }
  }

  auto decision = changes.decisions.begin();
  for (std::size_t i = 0; i <= changes.entries.size(); ++i) {
    for (; decision != changes.decisions.end() && decision->first_entry == i; ++decision) {
      if (std::ranges::none_of(decision->candidates, &TransitionReport::taken)) continue;
      add(decision->entity,
          {.tick = changes.tick, .event = decision->event, .candidates = decision->candidates});
    }
    if (i == changes.entries.size()) break;
    const Changes::Entry& entered = changes.entries[i];
    if (is_wanted(entered.entity) || entries_.contains(entered.entity.number))
      add_entered_state(entered, changes.tick);
  }

  for (const EntityId id : changes.removed) entries_.erase(id.number);
  if (entries_.size() > limits::remembered_entities) evict_least_active();
}

std::span<const HistoryEntry> History::of(EntityId id) const {
  const auto found = entries_.find(id.number);
  if (found == entries_.end()) return {};
  return found->second;
}

void History::add(EntityId id, HistoryEntry entry) {
  std::vector<HistoryEntry>& entries = entries_[id.number];
  entry.first_tick = entry.tick;
  if (is_targetless(entry) && !entries.empty() && is_same_choice(entry, entries.back())) {
    entry.times += entries.back().times;
    entry.first_tick = entries.back().first_tick;
    entries.pop_back();
  }
  entries.push_back(std::move(entry));
  if (entries.size() <= limits::remembered_moments) return;
  // Targetless transitions must not crowd out the changes of state.
  const bool crowded =
      std::cmp_greater(std::ranges::count_if(entries, is_targetless), entries.size() / 4);
  entries.erase(crowded ? std::ranges::find_if(entries, is_targetless) : entries.begin());
}

void History::add_entered_state(const Changes::Entry& entered, Tick tick) {
  const std::span<const HistoryEntry> earlier = of(entered.entity);
  const bool has_cause =
      !earlier.empty() && earlier.back().tick == tick &&
      (!earlier.back().order || earlier.back().order->type == Order::Type::ForceState);
  if (!has_cause) add(entered.entity, {.tick = tick});
  // A machine in a loop enters a thousand states on one tick, so keep each state's last entry.
  std::vector<StateId>& states = entries_[entered.entity.number].back().entered;
  std::erase(states, entered.state);
  states.push_back(entered.state);
}

/// Evicts a quarter of the entities at once, so that the search is rare.
void History::evict_least_active() {
  std::vector<std::pair<Tick, std::uint32_t>> ages;
  ages.reserve(entries_.size());
  for (const auto& [id, entries] : entries_) ages.emplace_back(entries.back().tick, id);
  const auto kept = ages.end() - limits::remembered_entities * 3 / 4;
  std::ranges::nth_element(ages, kept);
  for (auto age = ages.begin(); age != kept; ++age) entries_.erase(age->second);
}

}  // namespace statecast::admin
