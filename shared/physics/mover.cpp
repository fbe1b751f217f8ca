#include "physics/mover.h"

namespace statecast {
namespace {

/// An overlap this small is rounding.
constexpr Fixed skin = Fixed::from_raw(4);
/// A deflected move this short is not made, or rounding would keep a body in a corner trembling.
constexpr Fixed least_move = Fixed::from_raw(8);

/// Whether a body is so far inside something that it may leave on any side.
bool lets_out(const Face& /*face*/, const Contact& contact) { return contact.gap == Fixed{}; }
bool lets_out(const Obstacle& obstacle, const Contact& contact) {
  // From the very middle of a cylinder, every way leads out.
  const bool is_round = obstacle.type == Obstacle::Type::Cylinder;
  return contact.gap <= (is_round ? -obstacle.box.size().x / 2 : Fixed{});
}

/// The direction that leads back down from a floor that a body at `feet` was about to go up onto.
Vec3 way_down(const Support& floor, const Vec3& feet, Fixed reach) {
  if (floor.platform != nullptr) return floor.platform->contact_with(feet).away;
  if (floor.face == nullptr) return {};
  const Fixed bottom = std::min(feet.y + Fixed::ratio(1, 100), (feet.y + floor.height) / 2);
  return floor.face->contact_with(feet, bottom, Fixed::max(), reach).value_or(Contact{}).away;
}

}  // namespace

void Mover::slide(Stance& stance, const Vec3& move, Ledges ledges) const {
  if (move == Vec3{}) return;
  const Vec3 end = bounds_.clamp(stance.feet + move);
  if ((!stance.grounded || stance.feet.y == collider_.base()) &&
      collider_.is_open(stance.feet, end)) {
    stance = {end, stance.grounded};
    return;
  }
  Vec3 left = move;
  for (Word parts = length(left).raw() / longest_part().raw() + 1; parts > 0; --parts) {
    const Vec3 part = parts == 1 ? left : Vec3{left.x / parts, {}, left.z / parts};
    left = left - part;
    const Vec3 before = stance.feet;
    slide_part(stance, part, ledges);
    if (stance.feet == before) return;
  }
}

void Mover::slide_part(Stance& stance, const Vec3& part, Ledges ledges) const {
  const Fixed distance = length(part);
  const Fixed climb = std::max(shape_.step, distance * shape_.gradient * 11 / 10);
  const Attempt attempt{stance, stance.feet.y, climb, stance.grounded ? ledges : Ledges::Fall};
  // Going round a corner may lengthen a move. A shorter one is then tried.
  constexpr int most_tries = 4;
  Vec3 wanted = part;
  for (int tries = 0; tries < most_tries; ++tries) {
    const std::optional<Outcome> outcome = resolve(attempt, wanted);
    if (!outcome) return;
    const Vec3 move = flat(outcome->feet - stance.feet);
    if (move == wanted) return stand(stance, *outcome, climb);
    // Never against the wanted direction: then a steady push must come to rest.
    const Fixed moved = length(move);
    if (moved < least_move || move.x.raw() * part.x.raw() + move.z.raw() * part.z.raw() <= 0)
      return;
    if (moved <= distance + Fixed::from_raw(1)) return stand(stance, *outcome, climb);
    wanted = resized(wanted, moved, std::max(distance * 49 / 50, moved / 2));
  }
}

void Mover::settle(Stance& stance) const {
  Outcome outcome;
  // A floor that has risen under a body with no headroom goes on through its feet.
  if (test({stance, stance.feet.y, shape_.step}, {}, outcome))
    outcome = {stance.feet, collider_.support(stance.feet, {stance.feet.y, stance.feet.y, {}})};
  stand(stance, outcome, shape_.step);
}

void Mover::stand(Stance& stance, const Outcome& outcome, Fixed climb) const {
  const auto& [feet, floor] = outcome;
  const Vec3 on_floor{feet.x, floor.height, feet.z};
  if (!stance.grounded) {
    stance.feet = feet;
  } else if (floor.is_ground && feet.y - floor.height <= climb &&
             (on_floor == feet || !deepest_overlap(on_floor, &feet))) {
    stance = {.feet = on_floor, .grounded = true, .platform = floor.platform};
  } else {
    const bool is_held = is_wedged(feet);
    stance = {.feet = feet, .grounded = is_held, .is_wedged = is_held};
  }
}

Fixed Mover::longest_vertical_part() const {
  return std::min(longest_part(), (shape_.height - shape_.step) / 2);
}

Drop Mover::move_vertically(Stance& stance, Fixed height, Fixed slip) const {
  Drop drop;
  const Vec3 end{stance.feet.x, std::max(stance.feet.y + height, collider_.base()), stance.feet.z};
  if (collider_.is_open(stance.feet, end)) {
    drop.is_stopped = height <= Fixed{} && end.y == collider_.base();
    stance = {end, drop.is_stopped};
    return drop;
  }
  stance = {stance.feet};
  const Fixed target = stance.feet.y + height;
  for (Word parts = abs(height).raw() / longest_vertical_part().raw() + 1;
       parts > 0 && !drop.is_stopped; --parts) {
    drop.is_stopped = !move_part_vertically(stance, (target - stance.feet.y) / parts, slip, drop);
    // A platform that rises may lift the body the whole way at once.
    if (height > Fixed{} && stance.feet.y >= target) break;
  }
  return drop;
}

bool Mover::move_part_vertically(Stance& stance, Fixed height, Fixed slip, Drop& drop) const {
  const Vec3 from = stance.feet;
  const bool falls = height <= Fixed{};
  const std::optional<Outcome> outcome = resolve({stance, from.y + height, shape_.step}, {});
  const Vec3 aside = outcome ? flat(outcome->feet - from) : Vec3{};
  slip = std::max(slip - length(drop.deflection), Fixed{});
  // A body that rises slides along an overhang, but is stopped by a ceiling.
  if (outcome && length(aside) <= std::min({slip, longest_part(), falls ? slip : height}) + skin) {
    const auto& [feet, floor] = *outcome;
    const bool lands = falls && floor.is_ground && floor.height == feet.y;
    stance = {.feet = feet, .grounded = lands, .platform = lands ? floor.platform : nullptr};
    drop.deflection = drop.deflection + aside;
    return !lands;
  }

  stance.feet.y = last_clear_height(from, from.y + height);
  if (!falls) return false;
  slide(stance, at_most(aside, slip), Ledges::Fall);
  drop.deflection = drop.deflection + flat(stance.feet - from);
  stance.grounded = stance.is_wedged = is_wedged(stance.feet);
  return false;
}

bool Mover::is_wedged(const Vec3& feet) const {
  const auto outcome = resolve({{feet}, feet.y - longest_vertical_part(), shape_.step}, {});
  if (!outcome) return true;
  // There may be room only on the far side of something.
  const Vec3 aside = flat(outcome->feet - feet);
  if (length(aside) <= longest_part()) return false;
  Stance slid{feet};
  slide_part(slid, at_most(aside, longest_part() / 2), Ledges::Fall);
  return slid.feet == feet;
}

Fixed Mover::last_clear_height(const Vec3& feet, Fixed height) const {
  Word clear = feet.y.raw();
  for (Word blocked = height.raw(); blocked - clear > 1 || clear - blocked > 1;) {
    const Word middle = (clear + blocked) / 2;
    Outcome outcome;
    const bool is_clear = !test({{feet}, Fixed::from_raw(middle), shape_.step}, {}, outcome) &&
                          outcome.feet.y.raw() == middle;
    (is_clear ? clear : blocked) = middle;
  }
  return Fixed::from_raw(clear);
}

std::optional<Vec3> Mover::make_room(const Vec3& feet, Fixed reach) const {
  const Attempt attempt{
      .start = {feet, true}, .height = feet.y, .climb = shape_.step, .forgives = false};
  const std::optional<Outcome> outcome = resolve(attempt, {});
  if (!outcome || raw_square(flat(outcome->feet - feet)) > raw_square(reach)) return std::nullopt;
  Stance stance = attempt.start;
  stand(stance, *outcome, shape_.step);
  return stance.grounded && !stance.is_wedged ? std::optional{stance.feet} : std::nullopt;
}

bool Mover::can_walk(const Vec3& from, const Vec3& to) const {
  // A long stride can skip the narrowest point of a gap, where a slow walk would be stopped.
  const Fixed stride = shape_.radius / 8;
  const Word most_strides = 2 * (length(flat(to - from)) / stride).ceil() + 1;
  Stance stance{from, true};
  for (Word strides = 0; strides < most_strides && stance.grounded; ++strides) {
    const Vec3 before = stance.feet;
    slide(stance, at_most(flat(to - stance.feet), stride), Ledges::Stop);
    if (length(flat(to - stance.feet)) <= stride / 4)
      return abs(to.y - stance.feet.y) <= shape_.step;
    if (stance.feet == before) break;
  }
  return false;
}

std::optional<Mover::Outcome> Mover::resolve(const Attempt& attempt, const Vec3& wanted) const {
  // A body is never moved further than this to fit.
  const Fixed furthest = Fixed::from_int(200);
  HalfPlanes planes{wanted};
  Outcome outcome;
  for (Vec3 move = wanted;;) {
    const std::optional<Overlap> overlap = test(attempt, move, outcome);
    if (!overlap) return outcome;
    if (overlap->away == Vec3{} || planes.is_full()) return std::nullopt;
    const auto next = planes.add({overlap->away, dot(move, overlap->away) + overlap->depth});
    if (!next || raw_square(*next) > raw_square(furthest)) return std::nullopt;
    move = *next;
  }
}

std::optional<Mover::Overlap> Mover::test(const Attempt& attempt, const Vec3& move,
                                          Outcome& outcome) const {
  const Vec3& start = attempt.start.feet;
  const Vec3 unbounded{start.x + move.x, attempt.height, start.z + move.z};
  const Vec3 level = bounds_.clamp(unbounded);
  if (const Vec3 back = level - unbounded; raw_square(back) > raw_square(skin))
    return Overlap{normalised(back), length(back)};

  const Fixed highest = std::max(start.y, level.y) + attempt.climb;
  const Support floor =
      collider_.support(level, {level.y, highest, attempt.start.grounded ? highest : start.y});
  outcome = {{level.x, std::max(level.y, floor.height), level.z}, floor};
  const Vec3* forgiven = attempt.forgives ? &start : nullptr;
  if (!floor.is_ground && floor.height > level.y) {
    const Fixed depth = (floor.height - level.y) / floor.face->gradient();
    if (depth > skin) return Overlap{floor.face->outward(), depth};
    outcome.feet = level;
  }

  if (const auto overlap = deepest_overlap(outcome.feet, forgiven)) {
    const bool is_glancing = overlap->away != Vec3{} && overlap->depth <= length(move);
    if (is_glancing || outcome.feet.y <= start.y ||
        deepest_overlap({level.x, start.y, level.z}, forgiven))
      return overlap;
    // The floor ahead has no headroom, so it is a wall that begins here.
    const Vec3 away = way_down(floor, start, shape_.radius);
    const Fixed depth = -dot(move, away);
    return depth > Fixed{} ? Overlap{away, depth + skin} : overlap;
  }

  const bool is_drop = !floor.is_ground || level.y - floor.height > attempt.climb;
  if (attempt.ledges == Ledges::Fall || !is_drop) return std::nullopt;
  const auto ground = collider_.nearest_ground(level, shape_.radius * 2);
  if (!ground || ground->gap <= shape_.sole()) return Overlap{};
  return Overlap{Vec3{} - ground->away, ground->gap - shape_.sole() + skin};
}

std::optional<Mover::Overlap> Mover::deepest_overlap(const Vec3& feet, const Vec3* start) const {
  const Fixed reach = shape_.radius - skin;
  std::optional<Fixed> wall_gap;
  std::optional<Overlap> deepest;
  const auto keep_if_deepest = [&](const Overlap& overlap) {
    if (overlap.depth > skin / 2 && (!deepest || overlap.depth > deepest->depth)) deepest = overlap;
  };
  collider_.each_near(feet, reach, [&](const auto& solid) {
    const std::optional<Contact> contact = collider_.contact(solid, feet, reach);
    if (!contact) return;
    Fixed least = shape_.radius;
    std::optional<Contact> before;
    if (start != nullptr) {
      before = collider_.touch(solid, *start, reach);
      if (before && lets_out(solid, *before)) return;
      if (before) least = before->gap;
      // A wall is many faces, so a body that starts too near one counts as that thin to them all.
      if (std::is_same_v<decltype(solid), const Face&>) {
        if (!wall_gap) wall_gap = collider_.gap_to_walls(*start, reach).value_or(shape_.radius);
        least = std::min(least, *wall_gap);
      }
    }
    Overlap overlap{contact->away, least - contact->gap};
    // From very near, the axis may have passed the face.
    if (before && (contact->gap == Fixed{} || dot(contact->away, before->away) < Fixed{}))
      overlap = {before->away, least - before->gap - dot(feet - *start, before->away)};
    // Rounding may take a body a little deeper, but never as far as the face.
    if (abs(least) < shape_.radius / 16 && flat(feet - *start) != Vec3{}) overlap.depth += skin;
    keep_if_deepest(overlap);
    // What was forgiven as stairs may rise into a wall further on, as a wedge beside stairs does.
    if constexpr (std::is_same_v<decltype(solid), const Face&>) {
      const auto wall = before ? collider_.wall_contact(solid, feet, reach) : std::nullopt;
      if (wall) keep_if_deepest({wall->away, *wall_gap - wall->gap});
    }
  });
  return deepest;
}

}  // namespace statecast
