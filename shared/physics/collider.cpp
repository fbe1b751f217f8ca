#include "physics/collider.h"

namespace statecast {
namespace {

constexpr Fixed least = Fixed::from_raw(1);

bool is_floor_in(const Obstacle& obstacle, const FloorRange& range) {
  const bool is_one_way = obstacle.type == Obstacle::Type::OneWayPlatform;
  // A platform that rises past a body's feet picks the body up.
  return obstacle.is_platform() && obstacle.box.top() - std::max(obstacle.step.y, Fixed{}) <=
                                       (is_one_way ? range.highest_one_way : range.highest);
}

}  // namespace

bool Collider::is_open(const Vec3& from, const Vec3& to) const {
  const Fixed travel = abs(to.x - from.x) + abs(to.z - from.z);
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.box.is_near(from, shape_.radius + travel)) return false;
  }
  if (terrain_ == nullptr) return true;
  const auto [low, high] = Bounds::between(from, to);
  const Bounds swept{low - Vec3{shape_.radius, shape_.step, shape_.radius},
                     high + Vec3{shape_.radius, shape_.height, shape_.radius}};
  return !terrain_->any_face_in(swept, [](const Face&) { return true; });
}

Fixed Collider::highest_on(const Face& face, const FloorRange& range) const {
  if (!face.is_one_way()) return range.highest;
  // A body that flies at a slope from above is a little under it after one part of its move.
  const Fixed from_above = range.highest_one_way + face.gradient() * shape_.radius / 2;
  // A body under it may be under a ceiling too, which must not end up below its knees, unnoticed.
  const Fixed under_head = range.highest - shape_.step * 2 + shape_.height - least;
  return std::min({range.highest, from_above, under_head});
}

Support Collider::surface_under(const Vec3& place, const FloorRange& range) const {
  Support highest{base()};
  if (terrain_ != nullptr && !terrain_->is_bare_up_to({place.x, range.highest, place.z})) {
    terrain_->each_face_in(Bounds::around(place, {}, base(), range.highest), [&](const Face& face) {
      const auto height = face.faces_up() ? face.height_at(place) : std::nullopt;
      if (!height || *height > highest_on(face, range)) return;
      const bool is_ground = face.is_ground_for(shape_.gradient);
      if (std::pair{*height, is_ground} > std::pair{highest.height, highest.is_ground})
        highest = {*height, is_ground, &face};
    });
  }
  for (const Obstacle& obstacle : obstacles_) {
    // A platform wins a tie, so that a lift that is level with the floor takes its riders.
    if (is_floor_in(obstacle, range) && obstacle.box.top() >= highest.height &&
        obstacle.contact_with(place).gap <= Fixed{})
      highest = {.height = obstacle.box.top(), .platform = &obstacle};
  }
  return highest;
}

template <typename Visit>
void Collider::each_ground_near(const Vec3& place, const FloorRange& range, Fixed reach,
                                const Visit& visit) const {
  const Fixed lowest = range.feet - shape_.step;
  for (const Obstacle& obstacle : obstacles_) {
    if (!is_floor_in(obstacle, range) || obstacle.box.top() < lowest) continue;
    if (const Contact contact = obstacle.contact_with(place); contact.gap <= reach)
      visit(Support{.height = obstacle.box.top(), .platform = &obstacle}, contact);
  }
  if (terrain_ == nullptr) return;
  terrain_->each_face_in(
      Bounds::around(place, reach, lowest, range.highest), [&](const Face& face) {
        if (!face.is_ground_for(shape_.gradient)) return;
        const Fixed highest = highest_on(face, range);
        const auto contact = face.contact_with(place, lowest - least, highest + least, reach);
        if (!contact) return;
        const Fixed height = face.plane_height(place - contact->away * contact->gap);
        visit(Support{std::min(height, highest), true, &face}, *contact);
      });
}

Support Collider::support(const Vec3& place, const FloorRange& range) const {
  Support middle = surface_under(place, range);
  if (middle.is_ground && middle.height >= range.feet - shape_.step) return middle;

  // The sole holds a body at an edge or over a crack. A steep face beside ground is only a step.
  std::optional<Support> edge;
  const bool is_steep = !middle.is_ground;
  each_ground_near(place, range, is_steep ? shape_.radius : shape_.sole(),
                   [&](const Support& ground, const Contact& contact) {
                     middle.is_ground |= abs(middle.height - ground.height) <= shape_.step;
                     if (contact.gap <= shape_.sole() && (!edge || ground.height > edge->height))
                       edge = ground;
                   });
  return edge && edge->height - middle.height > shape_.step ? *edge : middle;
}

std::optional<Contact> Collider::nearest_ground(const Vec3& feet, Fixed reach) const {
  std::optional<Contact> nearest;
  const Fixed knees = feet.y + shape_.step;
  each_ground_near(feet, {feet.y, knees, knees}, reach, [&](const Support&, const Contact& ground) {
    if (!nearest || ground.gap < nearest->gap) nearest = ground;
  });
  return nearest;
}

/// A wall is what rises more than a step above the floor at its own foot. So the stairs ahead are
/// not walls, although they may be above the knees and within the radius.
template <typename Solid>
std::optional<Contact> Collider::contact_above_stairs(const Solid& solid, const Vec3& feet,
                                                      Fixed reach) const {
  constexpr int most_stairs = 32;
  constexpr Fixed clearance = Fixed::ratio(1, 100);
  Fixed tread = feet.y;
  for (int stairs = 0;; ++stairs) {
    const auto contact =
        solid.contact_with(feet, tread + shape_.step, feet.y + shape_.height, reach);
    if (!contact || contact->gap <= clearance || stairs == most_stairs) return contact;
    const Fixed below = tread;
    // The second place is for stairs with gaps between their treads.
    for (const Fixed distance : {contact->gap - clearance, contact->gap / 2}) {
      const Fixed highest = feet.y + shape_.step + distance * shape_.gradient;
      const Support floor = surface_under(feet - contact->away * distance, {{}, highest, feet.y});
      if (floor.is_ground) tread = std::max(tread, floor.height);
    }
    if (tread == below) return contact;
  }
}

std::optional<Contact> Collider::contact(const Face& face, const Vec3& feet, Fixed reach) const {
  if (face.is_one_way()) return std::nullopt;
  // Ground is in the way only of a body that is under it.
  if (face.is_ground_for(shape_.gradient) && face.is_in_front(feet + up(shape_.step)))
    return std::nullopt;
  return contact_above_stairs(face, feet, reach);
}

std::optional<Contact> Collider::contact(const Obstacle& obstacle, const Vec3& feet,
                                         Fixed reach) const {
  return obstacle.type == Obstacle::Type::Platform ? contact_above_stairs(obstacle, feet, reach)
                                                   : touch(obstacle, feet, reach);
}

std::optional<Contact> Collider::touch(const Face& face, const Vec3& feet, Fixed reach) const {
  if (face.is_one_way()) return std::nullopt;
  return face.contact_with(feet, feet.y + shape_.step, feet.y + shape_.height, reach);
}

std::optional<Contact> Collider::touch(const Obstacle& obstacle, const Vec3& feet,
                                       Fixed reach) const {
  if (obstacle.type == Obstacle::Type::OneWayPlatform) return std::nullopt;
  const Fixed knees = obstacle.type == Obstacle::Type::Cylinder ? Fixed{} : shape_.step;
  return obstacle.contact_with(feet, feet.y + knees, feet.y + shape_.height, reach);
}

std::optional<Contact> Collider::wall_contact(const Face& face, const Vec3& feet,
                                              Fixed reach) const {
  if (face.is_one_way() || highest_stair() >= shape_.height) return std::nullopt;
  const auto contact =
      face.contact_with(feet, feet.y + highest_stair(), feet.y + shape_.height, reach);
  return contact && contact->gap > Fixed{} ? contact : std::nullopt;
}

std::optional<Fixed> Collider::gap_to_walls(const Vec3& feet, Fixed reach) const {
  std::optional<Fixed> least;
  if (terrain_ == nullptr) return least;
  const Bounds near = Bounds::around(feet, reach, feet.y + highest_stair(), feet.y + shape_.height);
  terrain_->each_face_in(near, [&](const Face& face) {
    if (const auto contact = wall_contact(face, feet, least.value_or(reach))) least = contact->gap;
  });
  return least;
}

}  // namespace statecast
