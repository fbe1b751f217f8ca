#include "statecast/shapes.h"

namespace statecast {
namespace {

/// The slab method: clips a move to the part inside a convex shape, one axis at a time.
class SlabClipper {
 public:
  /// Keeps the part in which a coordinate that goes from `from` to `to` is within `low` to `high`.
  void keep(Fixed from, Fixed to, Fixed low, Fixed high) {
    if (std::max(from, to) < low || std::min(from, to) > high) is_missed_ = true;
    if (is_missed_ || from == to) return;
    const auto [first, last] =
        std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
    enter_ = std::max(enter_, first);
    leave_ = std::min(leave_, last);
  }

  Hit start() const { return is_missed_ || enter_ > leave_ ? Hit{} : enter_; }

 private:
  Fixed enter_;
  Fixed leave_ = Fixed::one();
  bool is_missed_ = false;
};

}  // namespace

Hit BodyShape::hit(const Vec3& from, const Vec3& to, Fixed sphere, const Vec3& feet,
                   Fixed yaw) const {
  if (is_box()) return Box{feet, size(), yaw}.grown(sphere, sphere, sphere).hit(from, to);
  const Vec3 move = flat(to - from);
  const Vec3 offset = flat(feet - from);
  const Fixed distance = length(move);
  const bool is_upright = distance < Fixed::ratio(1, 1000);
  const Fixed along = is_upright ? Fixed{} : dot(offset, move) / distance;
  const Fixed aside = is_upright ? length(offset) : dot(offset, across(move)) / distance;
  const Fixed reach = radius + sphere;
  if (abs(aside) > reach) return std::nullopt;

  const Fixed half_chord = sqrt(reach * reach - aside * aside);
  SlabClipper clipper;
  clipper.keep({}, distance, along - half_chord, along + half_chord);
  clipper.keep(from.y, to.y, feet.y - sphere, feet.y + height + sphere);
  return clipper.start();
}

Hit hit_sphere(const Vec3& from, const Vec3& to, const Vec3& centre, Fixed radius) {
  const Vec3 offset = centre - from;
  if (raw_square(offset) <= raw_square(radius)) return Fixed{};
  const Fixed distance = length(to - from);
  const Vec3 ahead = resized(to - from, distance, Fixed::one());
  const Fixed along = dot(offset, ahead);
  const Fixed aside = length(offset - ahead * along);
  if (along <= Fixed{} || aside > radius) return std::nullopt;
  const Fixed entry = along - sqrt(radius * radius - aside * aside);
  return entry > distance ? Hit{} : entry / distance;
}

Box Box::grown(Fixed sides, Fixed below, Fixed above) const {
  Box box = *this;
  box.at_.y -= below;
  box.size_ = size_ + Vec3{sides * 2, below + above, sides * 2};
  return box;
}

Vec3 Box::local(const Vec3& point) const {
  const Vec3 offset = point - at_;
  return {dot(offset, across(ahead_)), offset.y, dot(offset, ahead_)};
}

bool Box::contains(const Vec3& point) const {
  const Vec3 p = local(point);
  return abs(p.x) <= size_.x / 2 && abs(p.z) <= size_.z / 2 && p.y >= Fixed{} && p.y <= size_.y;
}

Contact Box::contact_with(const Vec3& point) const {
  const Vec3 p = local(point);
  const Vec3 beyond{abs(p.x) - size_.x / 2, {}, abs(p.z) - size_.z / 2};
  const bool is_at_corner = std::min(beyond.x, beyond.z) > Fixed{};
  Vec3 away = is_at_corner          ? normalised(beyond)
              : beyond.x > beyond.z ? Vec3{Fixed::one(), {}, {}}
                                    : Vec3{{}, {}, Fixed::one()};
  if (p.x < Fixed{}) away.x = -away.x;
  if (p.z < Fixed{}) away.z = -away.z;
  return {turned_to(away, ahead_), is_at_corner ? length(beyond) : std::max(beyond.x, beyond.z)};
}

Hit Box::hit(const Vec3& from, const Vec3& to) const {
  const Vec3 a = local(from);
  const Vec3 b = local(to);
  SlabClipper clipper;
  clipper.keep(a.x, b.x, -size_.x / 2, size_.x / 2);
  clipper.keep(a.z, b.z, -size_.z / 2, size_.z / 2);
  clipper.keep(a.y, b.y, {}, size_.y);
  return clipper.start();
}

}  // namespace statecast
