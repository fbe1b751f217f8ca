#include "host/admin/history.h"

namespace statecast::admin {
namespace {

/// A choice that enters no state. A machine may make one on every tick.
bool is_stay(const Moment& moment) {
  return !moment.candidates.empty() &&
         std::ranges::none_of(moment.candidates, [](const auto& each) {
           return each.taken && !each.transition->targets.empty();
         });
}

bool is_same_choice(const Moment& a, const Moment& b) {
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
      if (std::ranges::none_of(decision->candidates, &Candidate::taken)) continue;
      add(decision->entity,
          {.tick = changes.tick, .event = decision->event, .candidates = decision->candidates});
    }
    if (i == changes.entries.size()) break;
    const Changes::Entry& entry = changes.entries[i];
    if (is_wanted(entry.entity) || moments_.contains(entry.entity.number))
      add_entry(entry, changes.tick);
  }

  for (const EntityId id : changes.removed) moments_.erase(id.number);
  if (moments_.size() > limits::remembered_entities) forget_the_quiet();
}

std::span<const Moment> History::of(EntityId id) const {
  const auto found = moments_.find(id.number);
  if (found == moments_.end()) return {};
  return found->second;
}

void History::add(EntityId id, Moment moment) {
  std::vector<Moment>& moments = moments_[id.number];
  moment.first_tick = moment.tick;
  if (is_stay(moment) && !moments.empty() && is_same_choice(moment, moments.back())) {
    moment.times += moments.back().times;
    moment.first_tick = moments.back().first_tick;
    moments.pop_back();
  }
  moments.push_back(std::move(moment));
  if (moments.size() <= limits::remembered_moments) return;
  // Stays must not crowd out the changes of state.
  const bool crowded =
      std::cmp_greater(std::ranges::count_if(moments, is_stay), moments.size() / 4);
  moments.erase(crowded ? std::ranges::find_if(moments, is_stay) : moments.begin());
}

void History::add_entry(const Changes::Entry& entry, Tick tick) {
  const std::span<const Moment> earlier = of(entry.entity);
  const bool has_cause =
      !earlier.empty() && earlier.back().tick == tick &&
      (!earlier.back().order || earlier.back().order->type == Order::Type::ForceState);
  if (!has_cause) add(entry.entity, {.tick = tick});
  // A machine that goes round and round enters a thousand states on one tick. The last ones count.
  std::vector<StateId>& entered = moments_[entry.entity.number].back().entered;
  std::erase(entered, entry.state);
  entered.push_back(entry.state);
}

/// A quarter of them at once, so that the search is rare.
void History::forget_the_quiet() {
  std::vector<std::pair<Tick, std::uint32_t>> ages;
  ages.reserve(moments_.size());
  for (const auto& [id, moments] : moments_) ages.emplace_back(moments.back().tick, id);
  const auto kept = ages.end() - limits::remembered_entities * 3 / 4;
  std::ranges::nth_element(ages, kept);
  for (auto age = ages.begin(); age != kept; ++age) moments_.erase(age->second);
}

}  // namespace statecast::admin
