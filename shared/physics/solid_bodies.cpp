#include "physics/solid_bodies.h"

namespace statecast {
namespace {

struct BodyContact {
  const Obstacle* obstacle = nullptr;
  Contact contact;
};

/// The nearest solid body within `reach` of the axis that `accept` holds for.
template <typename Accept>
std::optional<BodyContact> nearest_body(const Collider& collider, const Vec3& feet, Fixed reach,
                                        const Accept& accept) {
  std::optional<BodyContact> nearest;
  for (const Obstacle& obstacle : collider.obstacles()) {
    if (obstacle.type == Obstacle::Type::Blocker) continue;
    const auto contact = collider.contact(obstacle, feet, reach);
    if (contact && accept(obstacle, *contact) && (!nearest || contact->gap < nearest->contact.gap))
      nearest = {&obstacle, *contact};
  }
  return nearest;
}

}  // namespace

const Obstacle* platform_under(const Collider& collider, const Vec3& feet, bool grounded) {
  const Obstacle* highest = nullptr;
  std::pair<Fixed, Fixed> best;
  for (const Obstacle& obstacle : collider.obstacles()) {
    if (!obstacle.is_platform()) continue;
    const Vec3 carried = obstacle.carry(feet);
    const Fixed clearance = carried.y - obstacle.box.top();
    const Fixed gap = obstacle.contact_with(carried).gap;
    if (clearance < Fixed{} || (grounded && clearance > Fixed{}) || gap > collider.shape().radius)
      continue;
    if (const std::pair rank{clearance, gap}; highest == nullptr || rank < best) {
      highest = &obstacle;
      best = rank;
    }
  }
  return highest;
}

Vec3 shove(const Collider& collider, const Vec3& feet, Fixed slip, bool is_steered) {
  constexpr Fixed touching = Fixed::ratio(1, 1000);
  const BodyShape& shape = collider.shape();
  const auto step_of = [&](const Obstacle& obstacle) { return obstacle.carry(feet) - feet; };
  const auto shoves = [&](const Obstacle& obstacle, const Contact& contact) {
    const bool advances = dot(step_of(obstacle), contact.away) > Fixed{};
    if (!obstacle.is_platform()) return !shape.is_solid;
    // The nearest way out of a box may be into a wall.
    return advances || (contact.gap <= Fixed{} ? !is_steered : !shape.is_solid);
  };
  const auto nearest = nearest_body(collider, feet, shape.radius - touching, shoves);
  if (!nearest) return {};
  const auto& [away, gap] = nearest->contact;
  return away * std::min(shape.radius - gap, length(flat(step_of(*nearest->obstacle))) + slip);
}

Vec3 sidestep(const Collider& collider, const Vec3& feet, const Vec3& move, Fixed distance,
              const Vec3& last_step) {
  const Fixed radius = collider.shape().radius;
  const Fixed stride = length(move);
  const Vec3 end = feet + resized(move, stride, distance);
  const auto is_in_the_way = [&](const Obstacle& obstacle, const Contact& contact) {
    const bool ends_beyond = dot(end - feet, contact.away) < radius - contact.gap;
    return ends_beyond && obstacle.contact_with(end).gap >= radius;
  };
  const auto nearest = nearest_body(collider, feet, radius + stride, is_in_the_way);
  if (!nearest) return move;
  const Vec3 tangent = across(nearest->contact.away);
  // It keeps to a side that it has started along, or two boxes would send it to and fro.
  const Fixed along = dot(last_step, tangent);
  const bool passes_right = abs(along) > stride * 9 / 10
                                ? along > Fixed{}
                                : dot(nearest->obstacle->box.at() - feet, across(move)) >= Fixed{};
  return tangent * (passes_right ? stride : -stride);
}

}  // namespace statecast
