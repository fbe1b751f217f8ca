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

Hit hit_figure(const Vec3& from, const Vec3& to, Fixed radius, const Vec3& feet) {
  const Vec3 move = flat(to - from);
  const Vec3 offset = flat(feet - from);
  const Fixed distance = length(move);
  const bool is_upright = distance < Fixed::ratio(1, 1000);
  const Fixed along = is_upright ? Fixed{} : dot(offset, move) / distance;
  const Fixed aside = is_upright ? length(offset) : dot(offset, {move.z, {}, -move.x}) / distance;
  const Fixed reach = figure::radius + radius;
  if (abs(aside) > reach) return std::nullopt;

  const Fixed half_chord = sqrt(reach * reach - aside * aside);
  SlabClipper clipper;
  clipper.keep({}, distance, along - half_chord, along + half_chord);
  clipper.keep(from.y, to.y, feet.y - radius, feet.y + figure::height + radius);
  return clipper.start();
}

Box Box::grown(Fixed sides, Fixed below, Fixed above) const {
  Box box = *this;
  box.at_.y -= below;
  box.size_ = size_ + Vec3{sides * 2, below + above, sides * 2};
  return box;
}

Vec3 Box::local(const Vec3& point) const {
  const Vec3 offset = point - at_;
  return {dot(offset, {ahead_.z, {}, -ahead_.x}), offset.y, dot(offset, ahead_)};
}

bool Box::contains(const Vec3& point) const {
  const Vec3 p = local(point);
  return abs(p.x) <= size_.x / 2 && abs(p.z) <= size_.z / 2 && p.y >= Fixed{} && p.y <= size_.y;
}

std::optional<Contact> Box::contact_with(const Vec3& point) const {
  const auto beyond = [](Fixed at, Fixed size) {
    // A point on a face, give or take rounding, is outside.
    const Fixed half = size / 2 - Fixed::ratio(1, 1000);
    return at - std::clamp(at, -half, half);
  };
  const Vec3 p = local(point);
  const Vec3 gap{beyond(p.x, size_.x), {}, beyond(p.z, size_.z)};
  if (gap == Vec3{}) return std::nullopt;
  const Vec3 away = resized(gap, length(gap), Fixed::one());
  return Contact{Vec3{ahead_.z, {}, -ahead_.x} * away.x + ahead_ * away.z, length(gap)};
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
