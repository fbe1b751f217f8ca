#include "host/admin/world_routes.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "host/admin/kind_json.h"
#include "host/admin/request_bodies.h"
#include "host/admin/world_json.h"

namespace statecast::admin {
namespace {

/// A camera may be anywhere, so a point far outside the world is brought nearer.
Vec3 parse_near(std::string_view text) {
  constexpr double furthest = 10.0 * limits::world_metres;
  const auto take = [&](bool is_last) {
    const std::size_t end = is_last ? text.size() : text.find(',');
    const auto number = parse_number<double>(text.substr(0, end));
    if (end == std::string_view::npos || !number || !std::isfinite(*number))
      throw ApiError{Status::BadRequest, R"("near" must be three numbers, as in near=1.5,0,-20)"};
    if (!is_last) text.remove_prefix(end + 1);
    return Fixed::from_raw(std::llround(std::clamp(*number, -furthest, furthest) * Fixed::scale));
  };
  return {take(false), take(false), take(true)};
}

}  // namespace

std::optional<Json> answer_about_world(const World& world, ApiCall& call) {
  if (call.is("GET", "navmesh")) return navmesh_json(world.game(), nullptr);
  if (call.is("GET", "entities")) {
    auto query = call.queries({"search", "near"});
    return entity_list_json(
        world, query["search"],
        query.contains("near") ? parse_near(query["near"]) : world.game().middle());
  }
  if (call.is("GET", "kinds")) return catalogue_json(world);
  if (!call.enter("kinds")) return std::nullopt;
  const Kind& kind = kind_named(call.take(), world.game());
  if (call.is("GET", "navmesh")) return navmesh_json(world.game(), &kind);
  if (!call.is("GET", "")) call.no_such_route();
  return kind_json(world.game(), kind);
}

}  // namespace statecast::admin
