#include "physics/blockers.h"

namespace statecast {

bool ClosedBlockers::set(const Blocker& blocker, bool is_closed) {
  if (contains(blocker) == is_closed) return false;
  const auto place = std::ranges::lower_bound(closed_, &blocker);
  is_closed ? closed_.insert(place, &blocker) : closed_.erase(place);
  return true;
}

bool ClosedBlockers::contains(const Blocker& blocker) const {
  return std::ranges::binary_search(closed_, &blocker);
}

const Blocker* ClosedBlockers::of(EntityId entity) const {
  const auto found = std::ranges::lower_bound(closed_, entity, {}, &Blocker::entity);
  return found != closed_.end() && (*found)->entity == entity ? *found : nullptr;
}

Hit ClosedBlockers::hit(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const {
  Hit first;
  for (const Blocker* blocker : closed_) {
    if (std::ranges::count(ignored, blocker->entity) == 0 &&
        blocker->box.is_near(from, abs(to.x - from.x) + abs(to.z - from.z)))
      first = earlier(first, blocker->box.hit(from, to));
  }
  return first;
}

Vec3 ClosedBlockers::slide(const Vec3& feet, Vec3 move) const {
  constexpr Fixed rounding = Fixed::from_raw(4);
  for (const Blocker* blocker : closed_) {
    const Box& box = blocker->box;
    if (!box.is_near(feet, figure::radius + abs(move.x) + abs(move.z)) ||
        feet.y + figure::height <= box.at().y || feet.y + figure::step >= box.at().y + box.size().y)
      continue;
    const std::optional<Contact> contact = box.contact_with(feet);
    if (!contact) continue;
    const auto& [away, distance] = *contact;
    // A box is convex, so a move that closes on its nearest point by less than the gap cannot touch
    // it. A figure well inside the radius is pushed out, or rounding could let it in.
    const Fixed least =
        distance < figure::radius / 2 ? rounding * 2 : std::min(figure::radius - distance, Fixed{});
    if (const Fixed lack = least - dot(move, away); lack > rounding) move = move + away * lack;
  }
  return move;
}

}  // namespace statecast
