// Each entity's queue of pending events. Few entities have any, so the queues come from a pool.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/entity.h"

namespace statecast {

class Mailboxes {
 public:
  /// Ordered by due time, and then by arrival.
  std::span<const PendingEvent> pending_events(const Entity& entity) const {
    return boxes_[entity.mailbox];
  }

  static bool is_empty(const Entity& entity) { return entity.mailbox == none; }

  void add(Entity& entity, const PendingEvent& pending) {
    if (entity.mailbox == none) entity.mailbox = borrow();
    std::vector<PendingEvent>& box = boxes_[entity.mailbox];
    box.insert(std::ranges::upper_bound(box, pending.due, {}, &PendingEvent::due), pending);
  }

  /// Removes and returns the first event that `wanted` accepts.
  template <typename Wanted>
  std::optional<PendingEvent> take(Entity& entity, const Wanted& wanted) {
    std::vector<PendingEvent>& box = boxes_[entity.mailbox];
    const auto found = std::ranges::find_if(box, wanted);
    if (found == box.end()) return std::nullopt;
    PendingEvent pending = std::move(*found);
    box.erase(found);
    if (box.empty()) spare_.push_back(std::exchange(entity.mailbox, none));
    return pending;
  }

 private:
  static constexpr std::uint32_t none = 0;

  std::uint32_t borrow() {
    if (spare_.empty()) {
      boxes_.emplace_back();
      return static_cast<std::uint32_t>(boxes_.size() - 1);
    }
    const std::uint32_t box = spare_.back();
    spare_.pop_back();
    return box;
  }

  std::vector<std::vector<PendingEvent>> boxes_{1};  ///< Box `none` stays empty.
  std::vector<std::uint32_t> spare_;
};

}  // namespace statecast
