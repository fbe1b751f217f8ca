#include "physics/obstacle.h"

namespace statecast {

SolidBody SolidBody::of(EntityId entity, const BodyShape& shape, const Segment& segment) {
  using enum Obstacle::Type;
  const Obstacle::Type type = !shape.is_box()    ? Cylinder
                              : shape.is_one_way ? OneWayPlatform
                                                 : Platform;
  return {entity, type, shape.size(), segment};
}

Obstacle SolidBody::at(Tick tick) const {
  return {type,
          {segment.position_after(tick), size, segment.yaw_after(tick)},
          entity,
          segment.velocity,
          segment.yaw_rate};
}

Vec3 Obstacle::carry(const Vec3& point) const {
  if (turn == Fixed{}) return point + step;
  // By the chord of the turn. A rounded cosine would take a rider a little further out each tick.
  const Vec3 arm = point + step - box.at();
  const Vec3 halfway = turned_to(flat(arm), heading(turn / 2));
  return point + step + across(halfway) * (sin(turn / 2) * 2);
}

Contact Obstacle::contact_with(const Vec3& point) const {
  if (type != Type::Cylinder) return box.contact_with(point);
  const Vec3 offset = flat(point - box.at());
  return {offset == Vec3{} ? heading({}) : normalised(offset), length(offset) - box.size().x / 2};
}

std::optional<Contact> Obstacle::contact_with(const Vec3& point, Fixed bottom, Fixed top,
                                              Fixed reach) const {
  if (box.top() <= bottom || box.at().y >= top || !box.is_near(point, reach)) return std::nullopt;
  const Contact contact = contact_with(point);
  return contact.gap <= reach ? std::optional{contact} : std::nullopt;
}

Hit hit(std::span<const Obstacle> obstacles, const Vec3& from, const Vec3& to,
        IgnoredEntities ignored) {
  const Fixed reach = abs(to.x - from.x) + abs(to.z - from.z);
  Hit first;
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.type != Obstacle::Type::OneWayPlatform && obstacle.box.is_near(from, reach) &&
        std::ranges::count(ignored, obstacle.entity) == 0)
      first = earlier(first, obstacle.box.hit(from, to));
  }
  return first;
}

bool ClosedBlockers::set(const Blocker& blocker, bool is_closed) {
  if ((of(blocker.entity) != nullptr) == is_closed) return false;
  const auto place = std::ranges::lower_bound(closed_, blocker.entity, {}, &Obstacle::entity);
  is_closed ? closed_.insert(place, Obstacle::of(blocker)) : closed_.erase(place);
  return true;
}

const Obstacle* ClosedBlockers::of(EntityId entity) const {
  const auto found = std::ranges::lower_bound(closed_, entity, {}, &Obstacle::entity);
  return found != closed_.end() && found->entity == entity ? &*found : nullptr;
}

}  // namespace statecast
