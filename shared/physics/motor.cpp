#include "physics/motor.h"

namespace statecast {
namespace {

using Footing = Steering::Footing;

constexpr Fixed sky = Fixed::from_int(10'000);
/// How far a path is searched for a change of floor. A longer walk wakes to look again.
constexpr Ticks furthest_look_ahead = 256;

}  // namespace

Vec3 within_speed_limit(const Vec3& velocity) {
  const Fixed speed = length(velocity);
  return resized(velocity, speed,
                 std::min(speed, Fixed::from_int(limits::speed_metres_per_second)));
}

Motor Motor::of(const GameDescription& game) {
  const auto& [name, settings, level] = game;
  return {.ground = {-level.width / 2, -level.depth / 2, level.width / 2, level.depth / 2},
          .gravity = settings.gravity_per_tick(),
          .friction = settings.friction / settings.tick_rate,
          .tick_rate = settings.tick_rate};
}

bool Motor::step(Body& body, const Steering& steering, const ClosedBlockers& blockers,
                 Tick now) const {
  Segment& segment = body.segment;
  const Vec3 from = segment.position_before(now);
  const bool airborne = !body.grounded;
  const bool flies = steering.footing == Footing::Flying;
  if (flies) body = {.segment = segment, .grounded = false};
  const Vec3 to =
      flies ? ground.clamp(from + steering.velocity) : walk(body, from, steering, blockers);

  const Fixed facing = segment.yaw_before(now);
  Fixed yaw = facing;
  Fixed turn;
  if (steering.heading && steering.turn_rate > Fixed{}) {
    const Fixed wanted = shortest_turn(*steering.heading - facing);
    turn = std::clamp(wanted, -steering.turn_rate, steering.turn_rate);
  } else if (steering.heading) {
    yaw = wrap(*steering.heading, full_turn);
  }

  const Vec3 velocity = to - from;
  const Vec3 last_velocity = segment.velocity;
  if (velocity == last_velocity && yaw == facing && turn == Fixed{segment.yaw_rate}) {
    return airborne || !body.grounded;
  }
  segment = {from, velocity, yaw, turn, now};
  return true;
}

Vec3 Motor::walk(Body& body, const Vec3& from, const Steering& steering,
                 const ClosedBlockers& blockers) const {
  Vec3 move = flat(steering.velocity);
  Footing footing = steering.footing;
  if (body.is_pushed()) {
    const Fixed speed = length(body.push());
    const Vec3 left =
        resized(body.push(), speed, body.grounded ? std::max(speed - friction, Fixed{}) : speed);
    body.push_x = left.x;
    body.push_z = left.z;
    move = move + Vec3{left.x / tick_rate, {}, left.z / tick_rate};
    footing = Footing::Free;
  }
  const bool airborne = !body.grounded;
  Vec3 to =
      terrain ? travel(from, move, footing, blockers, body.grounded) : ground.clamp(from + move);
  if (airborne) to.y = fly(body, to);
  body.guided = terrain && footing == Footing::Guided;
  return to;
}

Vec3 Motor::slide(const Vec3& feet, const Vec3& move, const ClosedBlockers& blockers) const {
  const Vec3 past_walls = terrain->slide(feet, move);
  const Vec3 past_both = blockers.slide(feet, past_walls);
  if (past_both == past_walls) return past_walls;
  // In a corner, sliding along a blocker may lead into a wall, or the reverse.
  const Vec3 again = terrain->slide(feet, past_both);
  return blockers.slide(feet, again) == again ? again : Vec3{};
}

Vec3 Motor::travel(Vec3 at, const Vec3& move, Footing footing, const ClosedBlockers& blockers,
                   bool& grounded) const {
  if (move == Vec3{}) return at;
  Vec3 left = ground.clamp(at + move) - at;
  for (Word parts = (abs(left.x) + abs(left.z)).raw() / Terrain::longest_move.raw() + 1; parts > 0;
       --parts) {
    const Vec3 part = parts == 1 ? left : Vec3{left.x / parts, {}, left.z / parts};
    left = left - part;
    Vec3 next = at + (footing == Footing::Guided ? part : slide(at, part, blockers));
    if (!ground.contains(next)) break;
    const Fixed floor = terrain->floor_at(next);
    if (floor >= at.y || (grounded && at.y - floor <= figure::step)) {
      next.y = floor;
    } else if (grounded && footing == Footing::Careful) {
      break;
    } else {
      grounded = false;
    }
    at = next;
  }
  return at;
}

Fixed Motor::fly(Body& body, const Vec3& at) const {
  const Fixed floor = floor_at(at);
  const Fixed top =
      terrain ? std::min(std::max(terrain->ceiling_at(at) - figure::height, at.y), sky) : sky;
  const bool rising = body.rise > Fixed{};
  // The mean speed over the tick, so that every step lands on the true parabola.
  const Fixed height = at.y + (body.rise - gravity / 2) / Settings::gravity_scale;
  body.rise = (height > top ? Fixed{} : body.rise) - gravity;
  if (std::min(height, top) > floor) return std::min(height, top);
  // The first step of even the smallest jump is in the air.
  if (rising) return floor + Fixed::from_raw(1);
  body.grounded = true;
  body.rise = {};
  return floor;
}

Tick Motor::next_step(const Body& body, Tick now, Tick limit) const {
  const Segment& segment = body.segment;
  const Vec3 velocity = segment.velocity;
  if (!body.grounded || body.is_pushed() || velocity.y != Fixed{} || segment.yaw_rate.raw() != 0)
    return now + 1;
  limit = std::min(limit, ground.exit_tick(segment, now));
  if (!terrain || velocity == Vec3{}) return limit;
  if (!body.guided) return now + 1;

  limit = std::min(limit, now + furthest_look_ahead);
  for (Tick tick = now + 1; tick < limit; tick = tick + 1) {
    bool grounded = true;
    const Vec3 to = travel(segment.position_before(tick), velocity, Footing::Guided, {}, grounded);
    if (!grounded || to != segment.position_after(tick)) return tick;
  }
  return limit;
}

void Motor::jump(Body& body, Fixed height) const {
  if (!body.grounded || height <= Fixed{}) return;
  body.rise = sqrt(gravity * std::min(height, sky) * (2 * Settings::gravity_scale));
  body.grounded = false;
}

void Motor::push(Body& body, const Vec3& velocity) const {
  const Vec3 level = within_speed_limit(body.push() + flat(velocity));
  body.push_x = level.x;
  body.push_z = level.z;
  if (body.grounded && velocity.y <= Fixed{}) return;
  const Fixed fastest =
      Fixed::from_int(limits::speed_metres_per_second) * Settings::gravity_scale / tick_rate;
  body.rise =
      std::clamp(body.rise + velocity.y * Settings::gravity_scale / tick_rate, -fastest, fastest);
  body.grounded = false;
}

Hit Motor::hit(const Vec3& from, const Vec3& to, const ClosedBlockers& blockers,
               IgnoredEntities ignored) const {
  Hit first = terrain ? earlier(terrain->hit(from, to), blockers.hit(from, to, ignored)) : Hit{};
  const auto keep_within = [&](Fixed start, Fixed end, Fixed low, Fixed high) {
    const Fixed stop = std::clamp(end, low, high);
    if (stop != end)
      first = earlier(first, std::clamp((stop - start) / (end - start), {}, Fixed::one()));
  };
  keep_within(from.x, to.x, ground.min_x, ground.max_x);
  keep_within(from.y, to.y, terrain ? terrain->base() : Fixed{}, sky);
  keep_within(from.z, to.z, ground.min_z, ground.max_z);
  return first;
}

Body Motor::place(const Vec3& position, Fixed yaw, Tick now) const {
  Vec3 at = ground.clamp(position);
  at.y = std::clamp(at.y, terrain ? terrain->base() : Fixed{}, sky);
  const Fixed floor = floor_at(at);
  if (at.y - floor <= (terrain ? figure::step : Fixed{})) at.y = floor;
  return {.segment = {.origin = at, .yaw = wrap(yaw, full_turn), .since = now},
          .grounded = at.y == floor};
}

}  // namespace statecast
