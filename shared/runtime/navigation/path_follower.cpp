#include "statecast/path_follower.h"

#include "runtime/navigation/level_state.h"
#include "runtime/navigation/planned_path.h"
#include "runtime/world_interface.h"

namespace statecast {
namespace {

/// The engine's own side of the entity.
const EntityRef& ref(const Self& self) { return static_cast<const EntityRef&>(self); }

LevelState& level_of(const Self& self) { return ref(self).world().level(); }

constexpr Word no_path = -1;
constexpr std::size_t flat_words = 3;

/// Up to this stride, a leg keeps its exact speed and ends within half a stride of its corner. A
/// longer stride could end inside a wall, so the speed is adjusted instead.
constexpr Fixed longest_steady_stride = Fixed::ratio(3, 10);
/// An entity that is off its path need only come this near a corner, and replans this often.
constexpr Fixed near_enough = Fixed::ratio(4, 10);
constexpr Ticks ticks_between_replans = 16;
constexpr Ticks blocked_timeout_seconds = 2;

// A place's X and Z in one word, which is never zero.
constexpr Word packing_offset = Word{1} << 30;

Word pack(const Vec3& place) {
  return (place.x.raw() + packing_offset) << 31 | (place.z.raw() + packing_offset);
}

Vec3 unpack(Word word) {
  return {Fixed::from_raw((word >> 31) - packing_offset),
          {},
          Fixed::from_raw((word & INT32_MAX) - packing_offset)};
}

Vec3 on_the_floor(const Vec3& point, const Self& self) {
  const Motor& motor = ref(self).game().motor;
  const Vec3 at = motor.place(point, {}, {}).segment.origin;
  return {at.x, motor.floor_at(at), at.z};
}

/// Snaps a goal to the floor under it or, if the goal is buried in a slope, to the slope.
Vec3 place_of_goal(const Vec3& goal, const Self& self) {
  const Terrain& terrain = *ref(self).game().motor.terrain;
  const Vec3 below = on_the_floor(goal, self);
  const Fixed height = std::clamp(goal.y, below.y, Fixed::from_int(limits::world_metres));
  const Vec3 above{below.x, terrain.ceiling_at({below.x, height, below.z}), below.z};
  if (above.y == Fixed::max()) return below;
  const bool is_buried = above.y - height < figure::eye_height ||
                         (!terrain.is_inside_solid(below + Vec3{{}, figure::step, {}}) &&
                          !level_of(self).pathfinder().nearest(below, Fixed::one()));
  return is_buried ? on_the_floor(above, self) : below;
}

/// Of the paths that an activity is following, the last one steers.
void find_corners(const Activity& activity, ConstMemory memory, std::vector<Vec3>& corners) {
  if (activity.follows_path()) corners = PathFollower::corners(memory);
  activity.each_running(
      memory, [&](const Activity& inner, ConstMemory its) { find_corners(inner, its, corners); });
}

}  // namespace

std::vector<std::string> PathFollower::words(const GameDescription& game) {
  std::vector<std::string> names{"x", "z", "until"};
  if (!game.level.has_solids) return names;
  names.insert(names.end(), {"flags", "stride", "short by", "goal", "goal y", "search at",
                             "leg end", "blocked"});
  for (std::size_t i = 1; i <= most_corners; ++i) names.push_back("corner " + std::to_string(i));
  return names;
}

PathFollower::PathFollower(const GameDescription& game, Memory memory)
    : memory_(memory.first(game.level.has_solids ? Corners + most_corners : flat_words)) {}

void PathFollower::head_for(const Vec3& goal, Fixed stride, Self& self, Fixed short_by) {
  if (stride == Fixed{}) return give_up();
  if (!is_on_navmesh()) {
    const Vec3 offset = flat(self.level().clamp(goal) - self.position());
    const Fixed distance = length(offset);
    // It keeps to its speed exactly, and so stops within half a stride of the goal.
    return drift(resized(offset, distance, stride),
                 self.now() + ((distance - short_by) / stride).round());
  }
  const Vec3 place = place_of_goal(goal, self);
  memory_[Blocked] = 0;
  memory_[Goal] = pack(place);
  memory_[GoalY] = place.y.raw();
  memory_[Stride] = stride.raw();
  memory_[ShortBy] = short_by.raw();
  plan(self);
}

void PathFollower::drift(const Vec3& velocity, Tick until) {
  std::ranges::fill(memory_, 0);
  memory_[VelocityX] = velocity.x.raw();
  memory_[VelocityZ] = velocity.z.raw();
  memory_[Until] = until.number;
}

void PathFollower::give_up() {
  drift({}, {});
  memory_[Until] = no_path;
}

Status PathFollower::advance(Self& self) {
  if (memory_[Until] == no_path) return Status::Failed;
  const Word now = self.now().number;
  if (!is_on_navmesh() || !has_goal())
    return now >= memory_[Until] ? Status::Succeeded : Status::Running;

  check_blockers(self);
  if (is_waiting() && now >= memory_[SearchAt]) {
    memory_[SearchAt] = 0;
    has(Unreserved) ? plan(self) : search(self);
  }
  if (!ref(self).actor().body.grounded || ref(self).actor().body.is_pushed())
    memory_[Flags] |= OffPath;
  const Vec3 off = displacement(self, self.now());
  memory_[Blocked] = raw_square(off) > raw_square(stride() * 3 / 4) ? memory_[Blocked] + 1 : 0;
  if (memory_[Blocked] > blocked_timeout_seconds * self.game().settings.tick_rate) {
    give_up();
    return Status::Failed;
  }
  if (off != Vec3{}) {
    const bool is_lost = raw_square(off) > raw_square(Fixed::one());
    if (is_lost) std::ranges::fill(memory_.subspan(Corners), 0);
    memory_[Flags] |= OffPath;
    aim(self);
    if (is_lost || (now + self.id().index()) % ticks_between_replans == 0) plan(self);
  } else if (memory_[Corners] != 0 && now >= memory_[Until]) {
    aim(self);
  }
  if (memory_[Corners] == 0 && has(HasMore) && !is_waiting()) plan(self);

  if (memory_[Corners] != 0 || is_waiting()) return Status::Running;
  const bool has_fallen = memory_[ShortBy] == 0 && goal().y - self.position().y > figure::height;
  return has(Arrives) && !has_fallen ? Status::Succeeded : Status::Failed;
}

Tick PathFollower::next_update(const Self& self) const {
  if (!is_on_navmesh() || !has_goal()) return Tick::from_word(memory_[Until]);
  if (memory_[Blocked] != 0 || displacement(self, self.now() + 1) != Vec3{}) return self.now() + 1;
  if (memory_[Corners] == 0) return Tick::from_word(memory_[SearchAt]);
  return Tick::from_word(is_waiting() ? std::min(memory_[SearchAt], memory_[Until])
                                      : memory_[Until]);
}

Steering::Footing PathFollower::footing() const {
  return is_on_navmesh() && has_goal() && !has(OffPath) ? Steering::Footing::Guided
                                                        : Steering::Footing::Careful;
}

Vec3 PathFollower::goal() const {
  return unpack(memory_[Goal]) + Vec3{{}, Fixed::from_raw(memory_[GoalY]), {}};
}

std::vector<Vec3> PathFollower::corners(ConstMemory memory) {
  std::vector<Vec3> ahead;
  for (const Word corner : memory.subspan(Corners, most_corners)) {
    if (corner != 0) ahead.push_back(unpack(corner));
  }
  return ahead;
}

void PathFollower::check_blockers(Self& self) {
  const LevelState& level = level_of(self);
  if (level.switched().empty() || memory_[Corners] == 0) return;
  // Corners have no heights, so a door on another floor counts too. That costs only a search.
  const auto is_on_path = [&](const Blocker* blocker) {
    const Box box = blocker->box.grown(figure::radius, {}, {});
    const Vec3 lift{{}, box.at().y, {}};
    Vec3 at = flat(self.position());
    return level.closed().contains(*blocker) &&
           std::ranges::any_of(corners(memory_), [&](const Vec3& corner) {
             return box.hit(std::exchange(at, corner) + lift, corner + lift).has_value();
           });
  };
  if (std::ranges::any_of(level.switched(), is_on_path)) {
    // It stands while it waits for its turn to search.
    std::ranges::fill(memory_.subspan(Corners), 0);
    aim(self);
    plan(self);
  } else if (!has(Arrives)) {
    plan(self);
  }
}

void PathFollower::plan(Self& self) {
  LevelState& level = level_of(self);
  const Path& straight =
      level.pathfinder().walk_straight(on_the_floor(self.position(), self), goal());
  if (straight.arrives) return take(straight, self);
  if (is_waiting()) return;

  const std::optional<Tick> turn = level.reserve_search(self.now());
  if (turn == self.now()) return search(self);
  memory_[SearchAt] = turn.value_or(self.now() + self.game().settings.tick_rate).number;
  memory_[Flags] = turn ? memory_[Flags] & ~Unreserved : memory_[Flags] | Unreserved;
  aim(self);
}

void PathFollower::search(Self& self) {
  take(level_of(self).pathfinder().search(on_the_floor(self.position(), self), goal()), self);
}

void PathFollower::take(const Path& path, Self& self) {
  const bool has_more = path.corners.size() > most_corners;
  memory_[Flags] =
      (path.arrives ? Arrives : 0) | (has_more ? HasMore : 0) | (path.starts_on_mesh ? 0 : OffPath);
  memory_[SearchAt] = 0;
  for (std::size_t i = 0; i < most_corners; ++i)
    memory_[Corners + i] = i < path.corners.size() ? pack(path.corners[i]) : 0;
  aim(self);
}

void PathFollower::aim(const Self& self) {
  const Memory ahead = memory_.subspan(Corners);
  const Vec3 position = flat(self.position());
  Vec3 step;
  Ticks ticks = 0;
  for (; ahead[0] != 0; std::shift_left(ahead.begin(), ahead.end(), 1), ahead.back() = 0) {
    const Vec3 offset = unpack(ahead[0]) - position;
    const Fixed distance = length(offset);
    // It stops short by the length of the path, so that may be several corners before the end.
    Fixed spare = has(Arrives) && !has(HasMore) ? Fixed::from_raw(memory_[ShortBy]) : Fixed{};
    for (std::size_t i = 1; i < most_corners && ahead[i] != 0 && spare > Fixed{}; ++i) {
      spare -= length(unpack(ahead[i]) - unpack(ahead[i - 1]));
    }
    const Fixed to_go = distance - std::max(spare, Fixed{});
    const Fixed reached =
        has(OffPath) ? near_enough : std::min(stride(), longest_steady_stride) * 2 / 3;
    if (to_go <= reached) {
      if (spare > Fixed{}) std::ranges::fill(ahead, 0);
      continue;
    }
    const bool steady = stride() <= longest_steady_stride;
    ticks = std::max<Ticks>(steady ? (to_go / stride()).round() : (to_go / stride()).ceil(), 1);
    step = resized(offset, distance, steady ? stride() : to_go / ticks);
    break;
  }
  // A leg too long for a tick's number is so slow that its end does not matter.
  const Tick until = self.now() + ticks;
  memory_[VelocityX] = step.x.raw();
  memory_[VelocityZ] = step.z.raw();
  memory_[Until] = ticks == 0 ? 0 : until.number;
  memory_[LegEnd] = ticks == 0 ? 0 : pack(position + step * (until - self.now()));
}

Vec3 PathFollower::displacement(const Self& self, Tick tick) const {
  if (memory_[Corners] == 0) return {};
  const Vec3 expected = unpack(memory_[LegEnd]) - velocity() * (memory_[Until] - tick.number);
  return flat(ref(self).actor().body.segment.position_before(tick)) - expected;
}

std::vector<Vec3> planned_path(const EntityView& self) {
  std::vector<Vec3> path;
  const Game& game = self.game();
  if (!game.navmesh) return path;
  self.states().each([&](StateId, const State& state) {
    if (self.states().is_running(state))
      find_corners(*state.activity, self.states().memory(state), path);
  });

  // The corners are kept without their heights, so follow the floor to each.
  Vec3 at = self.position();
  for (Vec3& corner : path) {
    const Vec3 offset = flat(corner - at);
    const Vec3 start = at;
    const Word steps = (length(offset) / Terrain::longest_move).ceil();
    for (Word i = 1; i <= steps; ++i) {
      at = {start.x + offset.x * i / steps, at.y, start.z + offset.z * i / steps};
      at.y = game.motor.floor_at(at);
    }
    corner = at;
  }
  return path;
}

}  // namespace statecast
