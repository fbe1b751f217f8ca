// How a PathFollower gets from one corner to the next. A leg has one velocity, so that an entity
// can sleep through it.
#include "runtime/navigation/path_words.h"

namespace statecast {
namespace {

using namespace path_words;

/// Up to this stride, a leg keeps its exact speed and ends within half a stride of its corner. A
/// longer stride could end far from the corner, so the speed is adjusted instead.
Fixed longest_steady_stride(const Self& self) { return self.shape().radius * 3 / 4; }
/// An entity that is being jostled need only come this near its last corner,
constexpr Fixed near_enough = Fixed::ratio(4, 10);
/// and may leave out any other corner from this near, if it has a straight way to the next.
constexpr Fixed corner_cutting = Fixed::from_int(2);
constexpr Ticks ticks_between_replans = 16;

}  // namespace

void PathFollower::aim(const Self& self, bool is_displaced) {
  const Memory ahead = memory_.subspan(Corners);
  const Vec3 position = flat(self.position());
  Vec3 step;
  Ticks ticks = 0;
  // The way out for a body that is caught may be narrow.
  const bool is_exact = !is_displaced && is_caught(self);
  for (; ahead[0] != 0; std::shift_left(ahead.begin(), ahead.end(), 1), ahead.back() = 0) {
    const Vec3 offset = unpack(ahead[0]) - position;
    const Fixed distance = length(offset);
    // It stops short by the length of the path, so that may be several corners before the end.
    Fixed spare = has(Arrives) && !has(HasMore) ? number(ShortBy) : Fixed{};
    for (std::size_t i = 1; i < most_corners && ahead[i] != 0 && spare > Fixed{}; ++i)
      spare -= length(unpack(ahead[i]) - unpack(ahead[i - 1]));
    const Fixed to_go = distance - std::max(spare, Fixed{});
    const bool is_last = ahead[1] == 0 || spare > Fixed{};
    const Fixed reached =
        is_displaced && is_last
            ? std::max(near_enough, self.shape().radius)
            : std::min(stride(), longest_steady_stride(self)) * 2 / (is_exact ? 16 : 3);
    if (to_go <= reached) {
      if (spare > Fixed{}) std::ranges::fill(ahead, 0);
      continue;
    }
    const bool steady = !is_exact && stride() <= longest_steady_stride(self);
    ticks = std::max<Ticks>(steady ? (to_go / stride()).round() : (to_go / stride()).ceil(), 1);
    step = resized(offset, distance, steady ? stride() : to_go / ticks);
    break;
  }
  // A leg too long for a tick's number is so slow that its end does not matter.
  const Tick until = self.now() + ticks;
  set_velocity(step);
  memory_[Until] = ticks == 0 ? 0 : until.number;
  memory_[LegEnd] = ticks == 0 ? 0 : pack(position + step * (until - self.now()));
}

void PathFollower::recover(Self& self, const Vec3& displacement) {
  const Memory ahead = memory_.subspan(Corners);
  const bool is_lost = raw_square(displacement) > raw_square(stride() * 2 + Fixed::one());
  // What knocks or teleports the entity is not the walk's failure.
  if (is_lost || body_of(self).is_pushed()) memory_[LeastLeft] = 0;
  note_setback(length_left(self), 1, self);

  if (is_lost) {
    std::ranges::fill(ahead, 0);
  } else if (ahead[1] != 0 && !is_caught(self) &&
             length(flat(unpack(ahead[0]) - self.position())) <
                 corner_cutting + self.shape().radius) {
    const Vec3 feet = floor_of(self);
    const Vec3 next = unpack(ahead[1], feet.y.raw());
    const Vec3 end = self.level().walk_straight(self.kind_id(), feet, next).end;
    if (length(flat(end - next)) < self.shape().sole()) {
      std::shift_left(ahead.begin(), ahead.end(), 1);
      ahead.back() = 0;
    }
  }
  const Word turn = Word{self.now().number} + self.id().index();
  const bool is_due = turn % ticks_between_replans == 0;
  // Solid bodies that have jammed in a doorway take turns to step back, which loosens the jam.
  const bool is_jammed = self.shape().is_solid && is_caught(self) && !is_near_goal();
  if (is_due && is_jammed && turn / ticks_between_replans % 2 == 0 && ahead[0] != 0 &&
      ahead.back() == 0)
    return step_back(self);
  aim(self, true);
  if (is_lost || (is_due && ahead[0] != 0)) plan(self);
}

void PathFollower::step_back(const Self& self) {
  const Memory ahead = memory_.subspan(Corners);
  const Fixed distance = self.shape().radius * 3;
  const Vec3 back = normalised(flat(self.position() - unpack(ahead[0])));
  note_setback(length_left(self), (distance / stride()).ceil(), self);
  std::shift_right(ahead.begin(), ahead.end(), 1);
  ahead[0] = pack(self.position() + back * distance);
  aim(self, true);
}

Vec3 PathFollower::displacement(const Self& self, Tick tick) const {
  if (memory_[Corners] == 0) return {};
  const Vec3 expected =
      unpack(memory_[LegEnd]) - velocity() * saturating_add(memory_[Until], -Word{tick.number});
  return flat(body_of(self).segment.position_before(tick)) - expected;
}

Fixed PathFollower::length_left(const Self& self) const {
  Fixed left = number(Beyond);
  Vec3 at = flat(self.position());
  for (const Word corner : memory_.subspan(Corners)) {
    if (corner != 0) left += length(unpack(corner) - std::exchange(at, unpack(corner)));
  }
  return left;
}

Status PathFollower::glide(const Self& self) {
  constexpr Fixed slack = Fixed::ratio(1, 10'000);
  const bool is_on_course = self.velocity() == velocity();
  if (is_on_course && self.now().number < memory_[Until]) return Status::Running;
  const Vec3 offset = goal() - self.position();
  const Fixed distance = length(offset);
  const Fixed to_go = distance - number(ShortBy);
  if (!is_on_course) note_setback(to_go, 1, self);
  if (to_go <= slack || is_stuck(self)) {
    set_velocity({});
    memory_[Until] = 0;
    if (to_go <= slack) return Status::Succeeded;
    // With a clear line to its goal, only other bodies are in its way.
    const Vec3 middle = up(self.shape().height / 2);
    const bool is_clear =
        self.level().is_clear(self.position() + middle, goal() + middle, {self.id()});
    memory_[Flags] = is_clear ? Arrives : 0;
    return Status::Failed;
  }
  // The last step is shorter, so that a lift stops exactly at its floor.
  const Fixed step = std::clamp(to_go, Fixed::from_raw(1), std::max(stride(), Fixed::from_raw(1)));
  set_velocity(resized(offset, distance, step));
  memory_[Until] = (self.now() + to_go.raw() / step.raw()).number;
  return Status::Running;
}

}  // namespace statecast
