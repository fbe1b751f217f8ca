#include "physics/motor.h"

#include "physics/solid_bodies.h"

namespace statecast {
namespace {

using Footing = Steering::Footing;

constexpr Fixed highest_flight = Fixed::from_int(limits::flight_metres);
constexpr Fixed slip_metres_per_second = Fixed::from_int(3);
/// How far a walk is searched for a wall or a change of floor. A longer walk wakes to look again.
constexpr Ticks furthest_look_ahead = 256;

/// Takes away the part of `v` that goes against `normal`.
Vec3 clipped(const Vec3& v, const Vec3& normal) {
  return v - normal * std::min(dot(v, normal), Fixed{});
}

Vec3 slowed(const Vec3& velocity, Fixed by) {
  const Fixed speed = length(velocity);
  return resized(velocity, speed, std::max(speed - by, Fixed{}));
}

/// Starts a new segment, and returns true, unless the old one has this velocity and turn.
[[gnu::always_inline]] inline bool turn(Segment& segment, const Vec3& velocity,
                                        const Steering& steering, Fixed carried, Tick now) {
  const Fixed facing = segment.yaw_before(now);
  Fixed yaw = facing;
  Fixed rate;
  if (!steering.heading) {
    rate = carried;
  } else if (steering.turn_rate > Fixed{}) {
    const Fixed wanted = shortest_turn(*steering.heading - facing);
    rate = std::clamp(wanted, -steering.turn_rate, steering.turn_rate);
  } else {
    yaw = wrapped_yaw(*steering.heading);
  }
  const Vec3 last_velocity = segment.velocity;
  if (velocity == last_velocity && yaw == facing && rate == Fixed{segment.yaw_rate}) return false;
  segment = {segment.position_before(now), velocity, yaw, rate, now};
  return true;
}

}  // namespace

Vec3 within_speed_limit(const Vec3& velocity) {
  return at_most(velocity, Fixed::from_int(limits::speed_metres_per_second));
}

Area bounds_for(const BodyShape& shape, const Level& level) {
  const bool has_ends = level.view == Level::View::Side && !shape.floats();
  const Fixed width = has_ends ? std::max(level.width - shape.radius * 2, Fixed{}) : level.width;
  return Area::around(level.centre, width, level.depth);
}

Motor::Motor(const GameDescription& game, const Terrain* terrain, const BodyShape& shape)
    : ground_(bounds_for(shape, game.level)),
      airspace_(Area::around(game.level.centre, game.level.width, game.level.depth)),
      base_(terrain == nullptr ? Fixed{} : terrain->base()),
      sky_(base_ + highest_flight),
      terrain_(terrain),
      shape_(shape),
      gravity_(game.settings.per_tick_squared(shape.gravity)),
      friction_(game.settings.friction / game.settings.tick_rate),
      slip_(slip_metres_per_second / game.settings.tick_rate),
      tick_rate_(game.settings.tick_rate) {}

Fixed Motor::reach(const Body& body, const Steering& steering) const {
  const Vec3 pushed = body.push() * Fixed::ratio(1, tick_rate_);
  return shape_.extent() + length(steering.velocity) + length(pushed) + length(body.carry()) +
         slip_ + Fixed::one() + (abs(body.rise) + gravity_) / Settings::gravity_scale;
}

bool Motor::step(Body& body, const Steering& steering, std::span<const Obstacle> obstacles,
                 Tick now) const {
  if (obstacles.empty() && walks_freely(body, steering)) {
    const Vec3 from = body.segment.position_before(now);
    const Vec3 to{from.x + steering.velocity.x, from.y, from.z + steering.velocity.z};
    if (from.y == base_ && ground_.contains(to)) {
      body.is_steady = true;
      return turn(body.segment, flat(steering.velocity), steering, {}, now);
    }
  }
  return step_among(body, steering, obstacles, now);
}

bool Motor::walks_freely(const Body& body, const Steering& steering) const {
  return terrain_ == nullptr && !shape_.floats() && steering.footing < Footing::Climbing &&
         body.grounded && !body.riding && body.change == VelocityChange::None &&
         !body.is_pushed() && !body.is_carried();
}

[[gnu::noinline]] bool Motor::step_among(Body& body, const Steering& steering,
                                         std::span<const Obstacle> obstacles, Tick now) const {
  const Body before = body;
  const Vec3 from = body.segment.position_before(now);
  const Obstacle* platform = nullptr;
  Vec3 to;
  if (steering.footing == Footing::Flying) {
    body = {.segment = body.segment, .grounded = false};
    to = airspace_.clamp(from + steering.velocity);
  } else if (const Intent intent = intend(body, steering);
             shape_.is_kinematic() ||
             (terrain_ == nullptr && obstacles.empty() && body.grounded && !body.riding)) {
    to = clamp(from + intent.move);
    body.set_carry({});
    body.is_steady = to == from || to - from == intent.move;
  } else {
    if (body.riding) platform = platform_under({terrain_, shape_, obstacles}, from, body.grounded);
    to = travel(body, from, intent, steering, obstacles, platform);
  }
  body.is_steady &= body.push() == before.push() && body.rise == before.rise &&
                    before.change == VelocityChange::None;
  const bool has_new_segment =
      turn(body.segment, to - from, steering, platform == nullptr ? Fixed{} : platform->turn, now);
  // A body that floats is always in the air, which is no change.
  return has_new_segment || body.grounded != before.grounded ||
         (!body.grounded && !shape_.floats()) || body.carry() != before.carry() ||
         before.change != VelocityChange::None;
}

void Motor::apply_change(Body& body, const Steering& steering) const {
  const VelocityChange change = std::exchange(body.change, VelocityChange::None);
  if (change == VelocityChange::Set) {
    body.set_push(body.push() - flat(steering.velocity) * tick_rate_);
    if (shape_.floats()) body.rise -= steering.velocity.y * Settings::gravity_scale;
  } else if (change == VelocityChange::Kept && flat(steering.velocity) == Vec3{}) {
    body.set_push(body.own_step() * tick_rate_);
  } else if (shape_.floats() && steering.velocity != Vec3{}) {
    // What floats has no ground to slow it, but works against a push while it is steered.
    body.set_push(slowed(body.push(), friction_));
    body.rise -= std::clamp(body.rise, -to_rise(friction_), to_rise(friction_));
  } else if (body.is_pushed() && body.grounded) {
    body.set_push(slowed(body.push(), friction_));
  }
}

Motor::Intent Motor::intend(Body& body, const Steering& steering) const {
  Intent intent{.move = flat(steering.velocity),
                .ledges = steering.footing == Footing::Careful ? Ledges::Stop : Ledges::Fall,
                .hovers = shape_.floats() || steering.footing == Footing::Climbing};
  apply_change(body, steering);
  if (body.is_pushed()) {
    intent.move =
        intent.move + Vec3{Fixed{body.push_x} / tick_rate_, {}, Fixed{body.push_z} / tick_rate_};
    intent.ledges = Ledges::Fall;
  }

  if (intent.hovers) {
    if (!shape_.floats()) body.rise = {};
    body.grounded = false;
    intent.move.y = steering.velocity.y + body.rise / Settings::gravity_scale;
  } else if (!body.grounded) {
    // The mean speed over the tick, so that every step lands on the true parabola.
    intent.move.y = (body.rise - gravity_ / 2) / Settings::gravity_scale;
    intent.rises = body.rise > Fixed{};
    body.rise -= gravity_;
  }
  return intent;
}

Vec3 Motor::travel(Body& body, const Vec3& from, Intent intent, const Steering& steering,
                   std::span<const Obstacle> obstacles, const Obstacle* platform) const {
  const Collider collider{terrain_, shape_, obstacles};
  const Mover mover{collider, ground_};
  const Vec3 wanted = intent.move;
  const bool is_among_bodies = std::ranges::any_of(
      obstacles, [](const Obstacle& each) { return each.type != Obstacle::Type::Blocker; });

  Stance stance{from};
  if (platform != nullptr) {
    const Vec3 carry = platform->carry(from) - from;
    if (carry.y != Fixed{}) mover.move_vertically(stance, carry.y, slip_);
    mover.slide(stance, flat(carry), Ledges::Fall);
  }
  stance.grounded = body.grounded;
  if (stance.grounded && (body.riding || is_among_bodies)) mover.settle(stance);
  if (is_among_bodies && yields_)
    mover.slide(stance, shove(collider, stance.feet, slip_, flat(steering.velocity) != Vec3{}),
                Ledges::Fall);
  const Vec3 last_step = body.own_step();
  body.set_carry(stance.feet - from);

  if (!body.grounded) fall(body, stance, intent, mover);
  Vec3 move = flat(intent.move);
  if (is_among_bodies && steering.distance > Fixed{})
    move = sidestep(collider, ground_, stance.feet, move, steering.distance, last_step);
  const Vec3 unblocked = ground_.clamp(stance.feet + move);
  mover.slide(stance, move, intent.ledges);
  // A wall takes the part of a push that goes into it.
  if (body.is_pushed() && raw_square(flat(stance.feet - unblocked)) > raw_square(move) / 10'000)
    body.set_push(clipped(body.push(), normalised(flat(stance.feet - unblocked))));

  body.grounded = stance.grounded;
  update_riding(body, stance, platform);
  body.is_steady = stance.feet == from || stance.feet - from == wanted;
  return stance.feet;
}

void Motor::fall(Body& body, Stance& stance, Intent& intent, const Mover& mover) const {
  const Fixed headroom = sky_ - stance.feet.y;
  // A slow walker does not speed up as it slides off an edge.
  const Fixed stride = length(flat(intent.move));
  const Fixed slip = stride == Fixed{} ? slip_ : std::clamp(stride, slip_ / 3, slip_);
  const Drop drop = mover.move_vertically(stance, std::min(intent.move.y, headroom), slip);
  if (intent.hovers) {
    if (drop.is_stopped) body.rise = {};
    stance = {stance.feet};
  } else if (stance.grounded && intent.rises) {
    // The first step of even the smallest jump is in the air.
    stance = {stance.feet + up(Fixed::from_raw(1))};
  } else if (stance.grounded) {
    body.rise = {};
  } else if (drop.is_stopped || intent.move.y > headroom) {
    // An edge that holds a body up for a moment leaves it the speed of its slide.
    // Not a clamp, since at a low tick rate one tick of gravity is more than a slip.
    body.rise = std::min(std::max(body.rise, -slip_ * Settings::gravity_scale), -gravity_);
  }

  // Sliding off something takes the place of steering, so a body cannot hang on or speed up.
  if (drop.deflection == Vec3{}) return;
  intent.move = at_most(clipped(flat(intent.move), normalised(drop.deflection)),
                        std::max(stride - length(drop.deflection), Fixed{}));
}

void Motor::update_riding(Body& body, const Stance& stance, const Obstacle* platform) const {
  if (stance.grounded) {
    body.riding = stance.platform != nullptr || stance.is_wedged;
    return;
  }
  body.riding = platform != nullptr && stance.feet.y >= platform->box.top() &&
                platform->contact_with(stance.feet).gap <= shape_.radius;
  if (platform != nullptr && !body.riding) {
    push(body, (platform->carry(stance.feet) - stance.feet) * tick_rate_);
    body.change = VelocityChange::None;  // It is not saved, so it never outlasts a step.
  }
}

Tick Motor::next_step(const Body& body, const ClosedBlockers& blockers, Tick now,
                      Tick limit) const {
  if (is_restless(body)) return now + 1;
  if (body.segment.is_still()) return limit;
  limit = ground_.exit_tick(body.segment, now, limit);
  if (terrain_ == nullptr || shape_.is_kinematic()) return limit;
  return look_ahead(body, blockers, now, limit);
}

[[gnu::noinline]] Tick Motor::look_ahead(const Body& body, const ClosedBlockers& blockers, Tick now,
                                         Tick limit) const {
  const Segment& segment = body.segment;
  const Vec3 velocity = segment.velocity;
  limit = std::min(limit, now + furthest_look_ahead);
  const Collider collider{terrain_, shape_, blockers.all()};
  const Mover mover{collider, ground_};
  // Open ground is passed over several ticks at a time.
  constexpr Ticks stretch = 8;
  const bool is_on_base = Fixed{segment.origin.y} == base_;
  for (Tick tick = now + 1; tick < limit;) {
    const Tick end = std::min(tick + stretch, limit);
    if (is_on_base && collider.is_open(segment.position_before(tick), segment.position_before(end)))
      tick = end;
    for (; tick < end; tick = tick + 1) {
      Stance stance{segment.position_before(tick), body.grounded};
      if (!stance.grounded) return tick;
      mover.slide(stance, velocity, Ledges::Stop);
      if (!stance.grounded || stance.is_wedged || stance.feet != segment.position_after(tick))
        return tick;
    }
  }
  return limit;
}

void Motor::jump(Body& body, Fixed height) const {
  if (!body.grounded || height <= Fixed{}) return;
  body.rise = sqrt(gravity_ * std::min(height, highest_flight) * (2 * Settings::gravity_scale));
  body.grounded = false;
}

Fixed Motor::to_rise(Fixed metres_per_second) const {
  return metres_per_second * Settings::gravity_scale / tick_rate_;
}

void Motor::push(Body& body, const Vec3& velocity) const {
  body.set_push(within_speed_limit(body.push() + flat(velocity)));
  if (flat(velocity) != Vec3{} && body.change != VelocityChange::Set)
    body.change = VelocityChange::Pushed;
  if (body.grounded && velocity.y <= Fixed{}) return;
  const Fixed fastest = to_rise(Fixed::from_int(limits::speed_metres_per_second));
  body.rise = std::clamp(body.rise + to_rise(velocity.y), -fastest, fastest);
  body.grounded = false;
}

Vec3 Motor::velocity(const Body& body) const {
  const Vec3 rising = up(body.rise * tick_rate_ / Settings::gravity_scale);
  if (body.change == VelocityChange::Set) return body.push() + rising;
  // What floats, climbs or flies goes up and down by its steering.
  const bool is_steered_up =
      shape_.floats() || (!body.grounded && !body.riding && body.rise == Fixed{});
  return body.own_step() * tick_rate_ +
         (is_steered_up ? up(Fixed{body.segment.velocity.y} * tick_rate_) : rising);
}

void Motor::set_velocity(Body& body, const Vec3& velocity) const {
  const Vec3 wanted = within_speed_limit(velocity);
  // A body that jumps again against a wall has no speed, but should still be steered onto its top.
  const bool is_unchanged =
      body.change == VelocityChange::None || body.change == VelocityChange::Kept;
  if (!shape_.floats() && is_unchanged && flat(wanted) == body.own_step() * tick_rate_) {
    body.change = VelocityChange::Kept;
  } else {
    body.set_push(wanted);
    body.change = VelocityChange::Set;
  }
  set_rise(body, wanted.y);
}

void Motor::set_velocity(Body& body, std::size_t axis, Fixed metres_per_second) const {
  const Vec3 present = velocity(body);
  std::array words = vector_words(present);
  words.at(axis) = metres_per_second.raw();
  const Vec3 wanted = within_speed_limit(to_vector(words));
  if (axis == 1 && !shape_.floats()) {
    set_rise(body, wanted.y);
  } else if (body.change == VelocityChange::Pushed) {
    push(body, wanted - present);  // The other axes keep this tick's impulses.
  } else {
    set_velocity(body, wanted);
  }
}

void Motor::set_rise(Body& body, Fixed metres_per_second) const {
  if (body.grounded && metres_per_second <= Fixed{}) return;
  body.rise = to_rise(metres_per_second);
  body.grounded = false;
}

Vec3 Motor::clamp(const Vec3& position) const {
  // A lift may sink into the ground.
  const Fixed lowest = shape_.is_kinematic() ? base_ - highest_flight : base_;
  return ground_.clamp({position.x, std::clamp(position.y, lowest, sky_), position.z});
}

Body Motor::place(const Vec3& position, Fixed yaw, Tick now) const {
  Body body{.segment = {.origin = clamp(position), .yaw = wrapped_yaw(yaw), .since = now},
            .grounded = false};
  if (shape_.floats()) return body;
  const Vec3 feet = body.segment.origin;
  const Support floor = collider().support(feet);
  if (feet.y - floor.height > (terrain_ == nullptr ? Fixed{} : shape_.step)) return body;
  // With no headroom above a one-way floor, the body stays under it.
  if (floor.face != nullptr && floor.face->is_one_way() && floor.height > feet.y) {
    const Collider walls = collider();
    if (Mover{walls, ground_}.make_room(feet, {}) == std::nullopt) return body;
  }
  body.segment.origin.y = floor.height;
  body.grounded = floor.is_ground;
  return body;
}

Vec3 Motor::landing(const Vec3& position) const {
  const Vec3 feet = clamp(position);
  return {feet.x, collider().support(feet).height, feet.z};
}

}  // namespace statecast
