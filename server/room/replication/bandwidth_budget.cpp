#include "room/replication/bandwidth_budget.h"

#include <cmath>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

namespace statecast {
namespace {

using Entities = std::unordered_set<std::uint32_t>;

template <typename... Records>
Entities entities_with(FrameDraft& draft) {
  Entities entities;
  const auto add = [&](const auto& records) {
    for (const auto& record : records) entities.insert(record.entity());
  };
  (add(draft.records<Records>()), ...);
  return entities;
}

/// Removes each record that `is_obsolete`, which is asked from the newest back.
template <typename Record, typename IsObsolete>
void thin(std::vector<Record>& records, const IsObsolete& is_obsolete) {
  std::vector<Record> kept;
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    if (!is_obsolete(*record)) kept.push_back(*record);
  }
  records.assign(kept.rbegin(), kept.rend());
}

/// Gives a movement its long form, and its pattern's records a Repeat of their own.
void lengthen(DraftMovement& each, FrameDraft& draft) {
  if (std::exchange(each.form, MovementForm::Long) != MovementForm::Long && each.has_records)
    draft.add(DraftRepeat{{each.entity()}, Tick{each.movement.tick()}, each.handle, each.pattern});
}

void keep_newest_movements(FrameDraft& draft, const Entities& entering) {
  std::vector<DraftMovement>& movements = draft.records<DraftMovement>();
  std::vector<DraftMovement> kept;
  std::unordered_map<std::uint32_t, std::size_t> successors;  // By entity, in `kept`.
  for (DraftMovement& each : std::views::reverse(movements)) {
    const auto found = successors.find(each.entity());
    if (found == successors.end() || each.movement.teleported() ||
        entering.contains(each.entity())) {
      successors[each.entity()] = kept.size();
      kept.push_back(each);
      continue;
    }
    // A short form is relative to the movement before it, which the client will now never get.
    DraftMovement& successor = kept[found->second];
    lengthen(successor, draft);
    lengthen(each, draft);
  }
  movements.assign(kept.rbegin(), kept.rend());
  std::ranges::stable_sort(draft.records<DraftRepeat>(), {}, &DraftRepeat::tick);
}

}  // namespace

void keep_newest(FrameDraft& draft, FunctionRef<bool(const wire::Value&)> is_trigger) {
  // An entering entity keeps all its records, since the first ones are its full state.
  const Entities entering = entities_with<wire::Enter, wire::Arrival>(draft);
  keep_newest_movements(draft, entering);
  std::set<std::pair<std::uint32_t, std::uint16_t>> set;
  thin(draft.records<wire::FullValue>(), [&](const wire::FullValue& full) {
    const wire::Value& value = full.value;
    return !set.emplace(value.entity(), value.word()).second &&
           !entering.contains(value.entity()) && !is_trigger(value);
  });
}

Word BandwidthBudget::bytes_left(Tick now, const Settings& settings) const {
  const Word rate = settings.client_bytes_per_second;
  const Word most = std::max(rate / 4, rate * settings.send_interval / settings.tick_rate);
  return std::min(saturating_add(bytes_, multiply_divide(now - since_, rate, settings.tick_rate)),
                  most);
}

void BandwidthBudget::spend(Word bytes, Tick now, const Settings& settings) {
  bytes_ = std::max(bytes_left(now, settings) - bytes, -settings.client_bytes_per_second);
  since_ = now;
}

std::vector<wire::Movement> BandwidthBudget::defer_movements(FrameDraft& draft, Word bytes,
                                                             const Vec3& centre, EntityId player,
                                                             Tick now) {
  std::vector<DraftMovement>& movements = draft.records<DraftMovement>();
  Entities bound = entities_with<wire::Enter, wire::Arrival, wire::Leave, wire::StateEntry,
                                 wire::Track, DraftRepeat>(draft);
  bound.insert(player.number);
  for (const DraftMovement& each : movements) {
    if (each.has_records || each.movement.teleported()) bound.insert(each.entity());
  }

  const auto since = [&](const wire::Movement& movement) {
    const auto known = waiting_since_.find(movement.entity());
    return known == waiting_since_.end() ? Tick{movement.tick()} : known->second;
  };
  const auto urgency = [&](const DraftMovement& each) {
    const wire::Movement& movement = each.movement;
    constexpr double nearest = 5;
    const double distance = std::hypot(movement.x() / 1000.0 - centre.x.to_double(),
                                       movement.z() / 1000.0 - centre.z.to_double());
    return static_cast<double>(now - since(movement) + 1) / (distance + nearest);
  };
  const auto loose = std::ranges::stable_partition(
      movements, [&](const DraftMovement& each) { return bound.contains(each.entity()); });
  std::ranges::stable_sort(loose, std::greater{}, urgency);

  // The most urgent movement is always sent, so that no movement waits for ever.
  const std::size_t most = std::max<std::size_t>(loose.size(), 1) - 1;
  std::vector<wire::Movement> later;
  for (Word excess = draft.bytes() - bytes; excess > 0 && later.size() < most;
       movements.pop_back()) {
    excess -= movements.back().bytes();
    later.push_back(movements.back().movement);
  }
  // Clients merge the long forms with the short forms by tick.
  std::ranges::stable_sort(movements, {},
                           [](const DraftMovement& each) { return each.movement.tick(); });

  decltype(waiting_since_) waiting;
  for (const wire::Movement& movement : later) waiting[movement.entity()] = since(movement);
  waiting_since_ = std::move(waiting);
  return later;
}

}  // namespace statecast
