#include "physics/solid_bodies.h"

#include "physics/mover.h"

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

/// Whether the level leaves room to walk round an obstacle, until it is no longer between the body
/// and `end`. `side` is 1 for the right, or -1.
bool has_way_round(const Collider& collider, const Area& bounds, const Obstacle& obstacle,
                   const Vec3& feet, const Vec3& end, Word side) {
  if (!collider.has_terrain()) return true;
  constexpr int most_strides = 48;
  const Fixed radius = collider.shape().radius;
  const Fixed stride = (radius + std::min(obstacle.box.size().x, obstacle.box.size().z) / 2) / 4;
  const Collider level = collider.with_only(obstacle);
  const Mover mover{level, bounds};
  Stance stance{feet, true};
  for (int strides = 0; strides < most_strides; ++strides) {
    const Vec3 before = stance.feet;
    const auto [away, gap] = obstacle.contact_with(before);
    if (dot(end - before, away) >= Fixed{}) break;
    mover.slide(stance, across(away) * (stride * side) + away * (radius - gap), Ledges::Stop);
    if (dot(stance.feet - before, across(away)) * side < stride / 8) return false;
  }
  return true;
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

Vec3 sidestep(const Collider& collider, const Area& bounds, const Vec3& feet, const Vec3& move,
              Fixed distance, const Vec3& last_step) {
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
  const Word preferred = passes_right ? 1 : -1;
  for (const Word side : {preferred, -preferred}) {
    if (has_way_round(collider, bounds, *nearest->obstacle, feet, end, side))
      return tangent * (stride * side);
  }
  // Of two solid bodies that have jammed in a doorway, this takes one forwards and the other back.
  return collider.shape().is_solid ? tangent * stride : move;
}

}  // namespace statecast
