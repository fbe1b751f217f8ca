#include "room/replication/level.h"

#include <map>

#include "room/replication/tables.h"

namespace statecast {

WireLevel::WireLevel(const Game& game) : game_(game) {
  if (!game.motor.terrain) return;
  std::map<std::array<Fixed, 3>, std::uint32_t> known;
  for (const Triangle& triangle : game.motor.terrain->triangles()) {
    colours_.push_back(triangle.colour);
    for (const Vec3 corner : triangle.corners) {
      const auto [vertex, is_new] = known.try_emplace({corner.x, corner.y, corner.z}, known.size());
      triangles_.push_back(vertex->second);
      if (!is_new) continue;
      for (const Fixed metres : vertex->first) vertices_.push_back(to_float(metres));
    }
  }
}

flatbuffers::Offset<wire::Level> WireLevel::write(flatbuffers::FlatBufferBuilder& builder) const {
  const auto width = to_float(game_.level.width);
  const auto depth = to_float(game_.level.depth);
  if (!game_.motor.terrain) return wire::CreateLevel(builder, width, depth);
  const auto blockers = tables_of(game_.blockers(), [&](const Blocker& blocker) {
    const Vec3& at = blocker.box.at();
    const Vec3& size = blocker.box.size();
    return wire::CreateBlocker(builder, blocker.entity.number, to_float(at.x), to_float(at.y),
                               to_float(at.z), to_float(size.x), to_float(size.y), to_float(size.z),
                               to_float(blocker.box.yaw()), blocker.colour);
  });
  return wire::CreateLevelDirect(builder, width, depth, &vertices_, &triangles_, &colours_,
                                 game_.motor.terrain->has_ground(), &blockers);
}

}  // namespace statecast
