// Checks places in a level against the bodies that will use them.
#include "compiler/draft.h"

namespace statecast {
namespace {

bool is_near_a_navmesh(const GameDraft& draft, const Vec3& point) {
  return std::ranges::any_of(draft.kinds, [&](const KindDraft& kind) {
    return kind.pathfinder != nullptr &&
           snap_to_navmesh(point, *kind.pathfinder, kind.kind.motor.collider());
  });
}

bool has_kind(const GameDraft& draft, FunctionRef<bool(const KindDraft&)> is_wanted) {
  return std::ranges::any_of(draft.kinds, is_wanted);
}

}  // namespace

std::string text_of(const Vec3& point) {
  return format_value(Type::Vector, Constant::of(point).words);
}

bool check_within_level(const GameDraft& draft, const Vec3& point, const Place& place) {
  const Area ground = draft.game.ground();
  if (ground.contains(point)) return true;
  if (draft.game.level.view == Level::View::Side && point.z != Fixed{}) {
    draft.diagnostics.error(place, "{} is outside the level: in a side view, Z is always 0",
                            text_of(point));
  } else if (draft.game.level.centre == Vec3{}) {
    draft.diagnostics.error(place,
                            "{} is outside the level, which reaches {} along X and {} along Z",
                            text_of(point), to_string(ground.max_x), to_string(ground.max_z));
  } else {
    draft.diagnostics.error(
        place, "{} is outside the level, which is from {} to {} along X, and {} to {} along Z",
        text_of(point), to_string(ground.min_x), to_string(ground.max_x), to_string(ground.min_z),
        to_string(ground.max_z));
  }
  return false;
}

void check_spawn_point(const GameDraft& draft, const KindDraft& kind, const Vec3& point,
                       const Place& place) {
  const Motor& motor = kind.kind.motor;
  const BodyShape& shape = motor.shape();
  if (!check_within_level(draft, point, place) || !draft.game.terrain || shape.floats()) return;
  const Body start = motor.place(point, {}, {});
  const Vec3 landing = motor.landing(point);
  const bool is_buried = draft.game.terrain->is_inside_solid(start.segment.origin + up(shape.step));
  if (kind.is_prop() || kind.pathfinder == nullptr || draft.game.level.view == Level::View::Side) {
    if (is_buried)
      draft.diagnostics.error(
          place, "{} is inside a solid; move it, or give {} a body with \"gravity: 0\"",
          text_of(point), kind.kind.name.text);
    return;
  }
  const auto nearest = kind.pathfinder->nearest(landing, Fixed::from_int(20));
  // A body may stand nearer to a wall or a ledge than the navmesh reaches.
  const Fixed slack = shape.radius + Fixed::ratio(6, 10);
  const bool may_land_on_a_body = !start.grounded && has_kind(draft, [](const KindDraft& other) {
    return other.kind.shape().is_solid && other.kind.shape().is_box();
  });
  if (!is_buried && (may_land_on_a_body || (nearest && length(*nearest - landing) <= slack)))
    return;

  const auto tenths = [](Fixed metres) { return Fixed::ratio((metres * 10).round(), 10); };
  const std::string remedy =
      nearest
          ? "; the nearest place to stand is " +
                text_of({tenths(nearest->x), tenths(motor.landing(*nearest).y), tenths(nearest->z)})
          : "";
  draft.diagnostics.error(place, "{} is {}{}", text_of(point),
                          is_buried ? "inside a solid" : "off the navmesh", remedy);
}

void check_level_for_bodies(const GameDraft& draft) {
  if (!has_kind(draft, [](const KindDraft& kind) { return kind.pathfinder != nullptr; })) return;
  // What floats may patrol through the air.
  const bool has_flier = has_kind(
      draft, [](const KindDraft& kind) { return kind.walks && kind.kind.shape().floats(); });
  for (const auto& [point, place, use] : draft.standing_places) {
    using enum GameDraft::StandingPlace::Use;
    if ((use != Link && has_flier) || is_near_a_navmesh(draft, point)) continue;
    const std::string message = fmt::format("{} is more than {} m from anywhere to stand",
                                            text_of(point), to_string(furthest_snap));
    // A line in a map may have been drawn for some other purpose.
    use == MapRoute ? draft.diagnostics.warning(place, "{}", message)
                    : draft.diagnostics.error(place, "{}", message);
  }
  for (const auto& [ramp, place] : draft.ramps) {
    const auto climbs = [&, &ramp = ramp](const KindDraft& kind) {
      return ramp.is_ground_for(kind.kind.shape().gradient);
    };
    if (has_kind(draft, climbs)) continue;
    draft.diagnostics.warning(
        place,
        R"(this ramp slopes by {} degrees, so every kind slides off it; give a "body" a steeper "slope")",
        yaw_of({ramp.gradient(), {}, Fixed::one()}).round());
  }
}

}  // namespace statecast
