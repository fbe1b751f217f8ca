#include "runtime/navigation/level_state.h"

namespace statecast {
namespace {

constexpr Ticks longest_wait_seconds = 10;

}  // namespace

LevelState::LevelState(const Game& game)
    : level_(&game.level),
      ground_(game.ground()),
      terrain_(game.terrain.get()),
      turns_per_tick_(game.settings.paths_per_tick),
      longest_wait_(longest_wait_seconds * game.settings.tick_rate),
      blockers_(game.blockers()) {
  if (!game.level.has_paths) return;
  pathfinders_.push_back(straight_line_pathfinder());
  std::vector<const Navmesh*> navmeshes{nullptr};
  for (const Kind& kind : game.kinds) {
    const auto index = std::ranges::find(navmeshes, kind.navmesh.get()) - navmeshes.begin();
    pathfinder_of_kind_.push_back(static_cast<std::uint8_t>(index));
    if (index < std::ssize(navmeshes)) continue;
    navmeshes.push_back(kind.navmesh.get());
    pathfinders_.push_back(kind.navmesh->pathfinder());
  }
}

Pathfinder& LevelState::pathfinder(KindId kind) const {
  return *pathfinders_[pathfinder_of_kind_.empty() ? 0 : pathfinder_of_kind_[index_of(kind)]];
}

Fixed LevelState::floor_at(const Vec3& feet, const BodyShape& shape) const {
  return Collider{terrain_, shape}.support(feet).height;
}

Vec3 LevelState::raised(const Vec3& point, Fixed height) const {
  constexpr Fixed clearance = Fixed::ratio(1, 100);
  if (terrain_ == nullptr) return point + up(height);
  // The floor that the point lies on is no ceiling.
  const Fixed ceiling =
      terrain_->surface_over(point + up(clearance / 2), point.y + height + clearance);
  return point + up(std::clamp(ceiling - clearance - point.y, {}, height));
}

bool LevelState::is_clear(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const {
  return (terrain_ == nullptr || terrain_->is_clear(from, to)) &&
         !hit(closed_.all(), from, to, ignored) && !hit(solid_boxes_, from, to, ignored);
}

Hit LevelState::raycast(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const {
  Hit first = earlier(hit(closed_.all(), from, to, ignored), hit(solid_boxes_, from, to, ignored));
  if (terrain_ != nullptr) first = earlier(first, terrain_->hit(from, to));
  const auto keep_within = [&](Fixed start, Fixed end, Fixed low, Fixed high) {
    const Fixed stop = std::clamp(end, low, high);
    if (stop != end)
      first = earlier(first, std::clamp((stop - start) / (end - start), {}, Fixed::one()));
  };
  const Fixed base = terrain_ == nullptr ? Fixed{} : terrain_->base();
  keep_within(from.x, to.x, ground_.min_x, ground_.max_x);
  keep_within(from.y, to.y, base, base + Fixed::from_int(limits::flight_metres));
  keep_within(from.z, to.z, ground_.min_z, ground_.max_z);
  return first;
}

EntityId LevelState::obstacle_between(const Vec3& from, const Vec3& to,
                                      IgnoredEntities ignored) const {
  Hit first = terrain_ == nullptr || terrain_->is_clear(from, to) ? Hit{} : terrain_->hit(from, to);
  EntityId entity;
  for (const std::span<const Obstacle> obstacles : {closed_.all(), std::span{solid_boxes_}}) {
    for (const Obstacle& obstacle : obstacles) {
      const Hit nearer = earlier(first, hit({&obstacle, 1}, from, to, ignored));
      if (std::exchange(first, nearer) != nearer) entity = obstacle.entity;
    }
  }
  return entity;
}

Hit LevelState::raycast_blockers(const Vec3& from, const Vec3& to) const {
  return hit(closed_.all(), from, to);
}

Probe LevelState::probe(EntityId entity, const BodyShape& shape, const Vec3& feet, Fixed yaw,
                        Fixed distance) const {
  // A body falls only once its sole has left the ground, by when its front is far past the edge.
  const Fixed walk = distance + shape.radius + shape.sole();
  probed_.clear();
  add_blockers_near(feet, walk + shape.radius, probed_);
  for (const Obstacle& box : solid_boxes_) {
    if (box.entity != entity && box.box.is_near(feet, walk + shape.radius)) probed_.push_back(box);
  }
  const Collider collider{terrain_, shape, probed_};
  const Area bounds = bounds_for(shape, *level_);
  const Mover mover{collider, bounds};
  Stance stance{feet, !shape.floats()};
  if (stance.grounded) mover.settle(stance);
  const bool stands = stance.grounded;
  const Vec3 ahead = heading(yaw);
  // It faces the viewer, and so has nothing ahead.
  if (level_->view == Level::View::Side && ahead.x == Fixed{}) return {};
  mover.slide(stance, ahead * distance, Ledges::Fall);
  constexpr Fixed rounding = Fixed::ratio(1, 1000);
  if (dot(stance.feet - feet, ahead) < distance - rounding) return {.wall = true};
  if (stance.grounded) mover.slide(stance, ahead * (walk - distance), Ledges::Fall);
  return {.ledge = stands && !stance.grounded};
}

std::optional<Tick> LevelState::reserve_search(Tick now, Tick latest) {
  const Word turn = std::max(next_turn_, now.number * turns_per_tick_);
  const Tick tick = Tick::from_word(turn / turns_per_tick_);
  if (tick > std::min(latest, now + longest_wait_)) return std::nullopt;
  next_turn_ = turn + 1;
  ++searches_;
  return tick;
}

const Path* LevelState::search(KindId kind, const PathRequest& request, Tick now) {
  if (std::exchange(last_search_, now) != now) polygons_visited_ = 0;
  if (polygons_visited_ >= index_of(turns_per_tick_) * limits::polygons_per_search) return nullptr;
  const SearchResult& result = pathfinder(kind).search(request);
  polygons_visited_ += result.polygons_visited;
  next_turn_ = std::max(next_turn_, now.number * turns_per_tick_) +
               static_cast<Word>(result.polygons_visited / limits::polygons_per_search);
  return &result.path;
}

void LevelState::add_blockers_near(const Vec3& point, Fixed reach,
                                   std::vector<Obstacle>& obstacles) const {
  for (const Obstacle& blocker : closed_.all()) {
    if (blocker.box.is_near(point, reach)) obstacles.push_back(blocker);
  }
}

void LevelState::set_closed(std::size_t blocker, bool is_closed) {
  if (!closed_.set(blockers_[blocker], is_closed)) return;
  for (const auto& each : pathfinders_) each->set_closed(blocker, is_closed);
  note_switched(blocker);
}

}  // namespace statecast
