// A PathFollower's goals and plans. path_legs.cpp walks the corners, and link_traversal.cpp the
// links.
#include "runtime/navigation/path_words.h"

namespace statecast {
namespace {

using namespace path_words;

constexpr Word no_path = -1;
constexpr std::size_t flat_words = 3;

/// The top of the platform that a place is on or over, unless the terrain is nearer.
std::optional<Fixed> platform_at(const Vec3& place, const Self& self) {
  const Terrain* terrain = ref(self).game().terrain.get();
  const std::span<const Obstacle> boxes = level_of(self).solid_boxes();
  if (boxes.empty()) return std::nullopt;
  const Support floor = Collider{terrain, self.shape(), boxes}.support(place);
  return floor.platform == nullptr ? std::nullopt : std::optional{floor.height};
}

}  // namespace

std::vector<std::string> PathFollower::words(const GameDescription& game) {
  std::vector<std::string> names{"x", "z", "until"};
  if (!game.level.has_paths) return names;
  names.insert(names.end(),
               {"y", "flags", "stride", "short by", "goal", "goal y", "search at", "leg end",
                "least left", "blocked", "beyond", "link end", "link end y"});
  for (std::size_t i = 1; i <= most_corners; ++i) names.push_back("corner " + std::to_string(i));
  return names;
}

PathFollower::PathFollower(const GameDescription& game, Memory memory)
    : memory_(memory.first(game.level.has_paths ? Corners + most_corners : flat_words)) {}

Vec3 PathFollower::place_of(const Vec3& point, const Self& self) {
  const Motor& motor = motor_of(self);
  const BodyShape& shape = motor.shape();
  if (shape.floats()) return motor.place(point, {}, {}).segment.origin;
  const Vec3 below = motor.landing(point);
  if (const auto top = platform_at({below.x, point.y, below.z}, self))
    return {below.x, *top, below.z};
  const Terrain* terrain = ref(self).game().terrain.get();
  if (terrain == nullptr) return below;

  // A point that is buried in a slope stands for the slope.
  const Fixed height = std::clamp(point.y, below.y, terrain->summit());
  const Vec3 above{below.x, terrain->surface_over({below.x, height + shape.step, below.z}),
                   below.z};
  if (above.y == Fixed::max()) return below;
  const bool is_buried =
      (above.y - height < shape.eye_height() && terrain->floor_under(above) == above.y) ||
      (!terrain->is_inside_solid(below + up(shape.step)) &&
       !self.level().nearest(self.kind_id(), below, Fixed::one() + shape.radius));
  return is_buried ? motor.landing(above) : below;
}

void PathFollower::head_for(const Vec3& goal, Fixed stride, Self& self, Fixed short_by) {
  if (stride == Fixed{}) return give_up();
  if (!has_paths()) {
    const Vec3 offset = flat(self.level().clamp(goal) - self.position());
    const Fixed distance = length(offset);
    // It keeps to its speed exactly, and so stops within half a stride of the goal.
    return drift(resized(offset, distance, stride),
                 self.now() + ((distance - short_by) / stride).round());
  }
  forget_setbacks();
  redirect(goal, stride, self, short_by);
  if (self.shape().floats()) glide(self);
}

void PathFollower::redirect(const Vec3& goal, Fixed stride, Self& self, Fixed short_by) {
  const Vec3 old_goal = this->goal();
  if (displacement(self, self.now()) != Vec3{}) {
    note_setback(length_left(self), 1, self);
  } else if (memory_[Corners] != 0) {
    note_progress(self);
  }
  set_goal(place_of(goal, self), stride, short_by);
  if (self.shape().floats()) {
    allow_for_new_goal(length(this->goal() - self.position()) - length(old_goal - self.position()),
                       self);
    memory_[Until] = 0;
    return;
  }
  memory_[Flags] |= Redirected;
  if (!has(OnLink)) plan(self);
}

void PathFollower::set_stride(Fixed stride, Self& self) {
  memory_[Stride] = stride.raw();
  if (self.shape().floats()) {
    memory_[Until] = 0;
  } else if (!has(OnLink) && displacement(self, self.now()) == Vec3{}) {
    // One that is off its leg is aimed by `advance`, which counts the setback.
    aim(self);
  }
}

void PathFollower::escape(const Vec3& threat, Fixed distance, Fixed stride, Self& self) {
  drift({}, {});
  set_goal(self.level().clamp(threat), stride, distance);
  memory_[Flags] = Escapes | SeeksRefuge;
  plan(self);
}

void PathFollower::set_goal(const Vec3& goal, Fixed stride, Fixed short_by) {
  memory_[Flags] &= ~(Escapes | SeeksRefuge);
  memory_[Goal] = pack(goal);
  memory_[GoalY] = goal.y.raw();
  memory_[Stride] = stride.raw();
  memory_[ShortBy] = short_by.raw();
  if (memory_[Until] == no_path) memory_[Until] = 0;
}

void PathFollower::drift(const Vec3& velocity, Tick until) {
  std::ranges::fill(memory_, 0);
  set_velocity(velocity);
  memory_[Until] = until.number;
}

void PathFollower::set_velocity(const Vec3& step) {
  memory_[VelocityX] = step.x.raw();
  memory_[VelocityZ] = step.z.raw();
  if (has_paths()) memory_[VelocityY] = step.y.raw();
}

void PathFollower::give_up() {
  drift({}, {});
  memory_[Until] = no_path;
}

Status PathFollower::advance(Self& self) {
  if (memory_[Until] == no_path) return Status::Failed;
  const Word now = self.now().number;
  if (!has_paths() || !has_goal())
    return now >= memory_[Until] ? Status::Succeeded : Status::Running;
  if (self.shape().floats()) return glide(self);

  if (has(OnLink)) {
    cross_link(self);
  } else {
    check_blockers(self);
    if (is_waiting() && now >= memory_[SearchAt]) {
      memory_[SearchAt] = 0;
      has(Unreserved) ? plan(self) : search(self);
    }
    if (const Vec3 off = displacement(self, self.now()); off != Vec3{}) {
      recover(self, off);
    } else if (memory_[Corners] != 0 && now >= memory_[Until]) {
      note_progress(self);
      aim(self);
    }
  }
  const auto is_under_way = [&] { return memory_[Corners] != 0 || is_waiting() || has(OnLink); };
  while (!is_under_way() && !is_stuck(self) && leave_corners(self)) {
  }
  if (is_stuck(self)) {
    set_velocity({});
    memory_[Until] = no_path;
    return Status::Failed;
  }
  return is_under_way() ? Status::Running : has(Arrives) ? Status::Succeeded : Status::Failed;
}

bool PathFollower::leave_corners(Self& self) {
  if (memory_[LinkEnd] != 0) {
    start_link(self);
    return true;
  }
  // Corners have no heights, so an entity that was moved may have walked them on another floor.
  const BodyShape& shape = self.shape();
  const auto is_on_another_floor = [&] {
    // A lift may have moved since the path was planned.
    if (has(OverPlatforms) && body_of(self).riding) return false;
    return has(Arrives) && memory_[ShortBy] == 0 &&
           abs(goal().y - floor_of(self).y) > shape.step * 2 + shape.radius + Fixed::ratio(1, 2);
  };
  if (!has(HasMore) && !is_on_another_floor()) return false;
  note_setback(number(Beyond), longest_hold_up(self) / 3 + 1, self);
  plan(self);
  return true;
}

void PathFollower::note_setback(Fixed left, Ticks ticks, const Self& self) {
  // A body that paces before an obstacle gains a few millimetres now and then.
  const Fixed least_gain = std::min(self.shape().radius / 4, stride() * patience(self) / 8);
  if (memory_[LeastLeft] != 0 && left + least_gain >= number(LeastLeft)) {
    memory_[Blocked] = std::min(memory_[Blocked], longest_hold_up(self)) + ticks;
    return;
  }
  memory_[LeastLeft] = std::max<Word>(left.raw(), 1);
  memory_[Blocked] = 0;
}

void PathFollower::note_progress(const Self& self) {
  if (memory_[Blocked] != 0) note_setback(length_left(self), 0, self);
}

void PathFollower::allow_for_new_goal(Fixed longer, const Self& self) {
  if (memory_[LeastLeft] == 0 || is_stuck(self)) return;
  memory_[LeastLeft] = std::max<Word>((number(LeastLeft) + longer).raw(), 1);
  // A goal that has come near allows less time, but that alone does not end the walk.
  memory_[Blocked] = std::min<Word>(memory_[Blocked], longest_hold_up(self));
}

bool PathFollower::is_caught(const Self& self) const {
  // One that still moves is more likely jostled, but may be sliding to and fro along a steep face.
  const bool is_still = length(body_of(self).own_step()) < stride() / 8;
  return memory_[Blocked] > patience(self) / (is_still ? 8 : 3);
}

bool PathFollower::is_near_goal() const {
  return number(LeastLeft) <= Fixed::from_int(3) + number(ShortBy);
}

Ticks PathFollower::longest_hold_up(const Self& self) const {
  // Further off, it may be in a queue or on its way round something large.
  return is_near_goal() ? patience(self) : patience(self) * 3;
}

void PathFollower::steer(const Self& self, Steering& steering) const {
  using enum Steering::Footing;
  steering.velocity = velocity();
  steering.footing = Careful;
  steering.distance = {};
  if (!has_paths() || !has_goal()) return;
  if (has(OnLink)) {
    steering.footing = link_type() == OffMeshLink::Type::Ladder ? Climbing : Free;
  } else {
    steering.distance = stride() * std::max<Ticks>(Tick::from_word(memory_[Until]) - self.now(), 0);
  }
}

Tick PathFollower::next_update(const Self& self) const {
  if (!has_paths() || !has_goal()) return Tick::from_word(memory_[Until]);
  if (self.shape().floats())
    return self.velocity() == velocity() ? Tick::from_word(memory_[Until]) : self.now() + 1;
  if (has(OnLink) || displacement(self, self.now() + 1) != Vec3{}) return self.now() + 1;
  if (memory_[Corners] == 0) return Tick::from_word(memory_[SearchAt]);
  return Tick::from_word(is_waiting() ? std::min(memory_[SearchAt], memory_[Until])
                                      : memory_[Until]);
}

Vec3 PathFollower::goal() const { return unpack(memory_[Goal], memory_[GoalY]); }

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
    const Box box = blocker->box.grown(self.shape().radius, {}, {});
    const Vec3 lift = up(box.at().y);
    Vec3 at = flat(self.position());
    return level.closed().of(blocker->entity) != nullptr &&
           std::ranges::any_of(corners(memory_), [&](const Vec3& corner) {
             return box.hit(std::exchange(at, corner) + lift, corner + lift).has_value();
           });
  };
  if (std::ranges::any_of(level.switched(), is_on_path)) {
    // It stands while it waits for its turn to search.
    std::ranges::fill(memory_.subspan(Corners), 0);
    aim(self);
  } else if (has(Arrives)) {
    return;
  }
  forget_setbacks();
  plan(self);
}

void PathFollower::plan(Self& self) {
  LevelState& level = level_of(self);
  if (!has(SeeksRefuge) && !is_caught(self)) {
    if (body_of(self).riding && can_cross_platforms(self.position(), self))
      return take({}, self, true);
    const Path& straight = level.walk_straight(self.kind_id(), floor_of(self), goal());
    if (straight.arrives) return take(straight, self);
  }
  if (is_waiting()) return;
  const std::optional<Tick> turn = level.reserve_search(self.now());
  turn == self.now() ? search(self) : wait_for_search(self, turn);
}

void PathFollower::search(Self& self) {
  const PathRequest request{floor_of(self), goal(), ref(self).kind().links,
                            has(SeeksRefuge) ? std::optional{number(ShortBy)} : std::nullopt,
                            is_caught(self)};
  const Path* path = level_of(self).search(self.kind_id(), request, self.now());
  if (path == nullptr) return wait_for_search(self, self.now() + 1);
  const bool boards = !path->arrives && !path->link && !has(Escapes) && platform_at(goal(), self) &&
                      can_cross_platforms(path->end, self);
  take(*path, self, boards);
}

void PathFollower::wait_for_search(const Self& self, std::optional<Tick> turn) {
  const Tick retry = self.now() + self.game().settings.tick_rate;
  memory_[SearchAt] = std::max(turn.value_or(retry), self.now() + 1).number;
  memory_[Flags] = turn ? memory_[Flags] & ~Unreserved : memory_[Flags] | Unreserved;
  aim(self);
}

bool PathFollower::can_cross_platforms(const Vec3& from, const Self& self) const {
  constexpr Fixed furthest = Fixed::from_int(30);
  const Vec3 waist = up(self.shape().height / 2);
  if (length(goal() - from) > furthest ||
      self.level().raycast_blockers(from + waist, goal() + waist))
    return false;
  const Game& game = ref(self).game();
  const Collider collider{game.terrain.get(), self.shape(), level_of(self).solid_boxes()};
  return Mover{collider, game.ground()}.can_walk(from, goal());
}

void PathFollower::take(const Path& path, Self& self, bool crosses_platforms) {
  const bool keeps_setbacks = has(Redirected) && memory_[LeastLeft] != 0;
  const Fixed left_before = keeps_setbacks ? length_left(self) : Fixed{};
  bool arrives = path.arrives || crosses_platforms;
  std::span<const Vec3> corners = path.corners;
  if (has(SeeksRefuge)) {
    constexpr Fixed least_gain = Fixed::ratio(1, 2);
    arrives =
        length(flat(path.end - goal())) >= length(flat(self.position() - goal())) + least_gain;
    if (!arrives) corners = {};
    forget_setbacks();
    set_goal(path.end, stride(), {});
    memory_[Flags] = Escapes;
  }
  const std::size_t count = corners.size() + (crosses_platforms ? 1 : 0);
  const bool takes_link = path.link && count <= most_corners && (arrives || !has(Escapes));
  const bool has_more = takes_link || count > most_corners;
  memory_[Flags] = (memory_[Flags] & Escapes) | (arrives ? Arrives : 0) | (has_more ? HasMore : 0) |
                   (crosses_platforms ? OverPlatforms : 0);
  memory_[SearchAt] = memory_[Beyond] = 0;
  for (std::size_t i = 0; i < most_corners; ++i)
    memory_[Corners + i] = i < corners.size() ? pack(corners[i]) : i < count ? pack(goal()) : 0;
  if (has_more) memory_[Beyond] = std::max(path.length - length_left(self), Fixed{}).raw();
  if (keeps_setbacks) allow_for_new_goal(length_left(self) - left_before, self);
  memory_[LinkEnd] = takes_link ? pack(path.link->to) : 0;
  memory_[LinkEndY] = takes_link ? path.link->to.y.raw() : 0;
  if (takes_link) memory_[Flags] |= static_cast<Word>(path.link->type) << link_type_shift;
  aim(self);
}

}  // namespace statecast
