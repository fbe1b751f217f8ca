#include "host/admin/world_routes.h"

#include <fmt/format.h>

#include "host/admin/world_json.h"

namespace statecast::admin {

std::optional<Json> answer_about_world(const World& world, ApiCall& call) {
  if (call.is("GET", "navmesh")) return navmesh_json(world.game(), nullptr);
  if (call.is("GET", "entities")) {
    const auto near = parse_number<std::uint32_t>(call.query("near").value_or(""));
    return neighbours_json(world, near ? world.population().find(EntityId{*near}) : nullptr);
  }
  if (!call.enter("kinds")) return std::nullopt;
  const std::string name = call.take();
  const Kind* kind = world.game().find_kind(name);
  if (kind == nullptr)
    throw ApiError{Status::NotFound, fmt::format(R"(there is no kind "{}")", name)};
  if (call.is("GET", "navmesh")) return navmesh_json(world.game(), kind);
  if (!call.is("GET", "")) call.no_such_route();
  return kind_json(*kind);
}

}  // namespace statecast::admin
