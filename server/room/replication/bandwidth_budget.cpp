#include "room/replication/bandwidth_budget.h"

#include <cmath>
#include <set>
#include <unordered_set>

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

}  // namespace

void keep_newest(FrameDraft& draft, FunctionRef<bool(const wire::Value&)> is_trigger) {
  // An entering entity keeps all its records, since the first ones are its full state.
  const Entities entering = entities_with<wire::Enter>(draft);
  Entities moved;
  thin(draft.records<wire::Movement>(), [&](const wire::Movement& movement) {
    return !moved.insert(movement.entity()).second && !movement.teleported() &&
           !entering.contains(movement.entity());
  });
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
  std::vector<wire::Movement>& movements = draft.records<wire::Movement>();
  Entities bound = entities_with<wire::Enter, wire::Leave, wire::StateEntry, wire::Track>(draft);
  bound.insert(player.number);
  for (const wire::Movement& movement : movements) {
    if (movement.teleported()) bound.insert(movement.entity());
  }

  const auto since = [&](const wire::Movement& movement) {
    const auto known = waiting_since_.find(movement.entity());
    return known == waiting_since_.end() ? Tick{movement.tick()} : known->second;
  };
  const auto urgency = [&](const wire::Movement& movement) {
    constexpr double nearest = 5;
    const double distance = std::hypot(movement.x() / 1000.0 - centre.x.to_double(),
                                       movement.z() / 1000.0 - centre.z.to_double());
    return static_cast<double>(now - since(movement) + 1) / (distance + nearest);
  };
  const auto loose = std::ranges::stable_partition(
      movements, [&](const wire::Movement& movement) { return bound.contains(movement.entity()); });
  std::ranges::stable_sort(loose, std::greater{}, urgency);

  // The most urgent movement is always sent, so that no movement waits for ever.
  constexpr Word size = sizeof(wire::Movement);
  const Word count = std::clamp<Word>((draft.bytes() - bytes + size - 1) / size, 0,
                                      std::max<Word>(std::ssize(loose) - 1, 0));
  std::vector<wire::Movement> later(movements.end() - count, movements.end());
  movements.resize(movements.size() - count);

  decltype(waiting_since_) waiting;
  for (const wire::Movement& movement : later) waiting[movement.entity()] = since(movement);
  waiting_since_ = std::move(waiting);
  return later;
}

}  // namespace statecast
