// Queries about a world's level: floors, line of sight, raycasts and paths.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "statecast/ids.h"
#include "statecast/shapes.h"

namespace statecast {

/// Entities whose own blockers or bodies are not in the way, such as an observer and its target.
using IgnoredEntities = std::array<EntityId, 2>;

/// A way from one part of the navmesh to another that is not a walk: an off-mesh connection.
struct OffMeshLink {
  enum class Type : std::uint8_t { Jump, Drop, Ladder };
  static constexpr std::size_t types = 3;

  Type type = Type::Jump;
  Vec3 from, to;
};

/// A bit for each `OffMeshLink::Type`.
using LinkTypes = std::bitset<OffMeshLink::types>;

struct Path {
  std::vector<Vec3> corners;        ///< After the start, as far as the first link.
  std::optional<OffMeshLink> link;  ///< It starts at the last corner.
  Vec3 end;
  Fixed length;                 ///< Of the whole path, seen from above.
  bool arrives = false;         ///< If not, it leads as near to the goal as possible.
  bool starts_on_mesh = false;  ///< If not, its first leg leads to the navmesh, and may be blocked.
};

/// What a body would meet if it walked straight ahead.
struct Probe {
  bool wall = false;
  bool ledge = false;
};

class LevelQueries {
 public:
  /// The nearest point within the level's width and depth.
  virtual Vec3 clamp(const Vec3& point) const = 0;
  /// The height of the highest surface under `feet`, or within the body's step above them.
  virtual Fixed floor_at(const Vec3& feet, const BodyShape& shape) const = 0;
  /// The point that is `height` above `point`, or just under the ceiling if that is lower.
  virtual Vec3 raised(const Vec3& point, Fixed height) const = 0;
  /// Line of sight: whether no solid, closed blocker or solid box is between two points.
  virtual bool is_clear(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const = 0;
  /// Against all of those, the ground and the level's edge. `from` is within the level.
  virtual Hit raycast(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const = 0;
  virtual Hit raycast_blockers(const Vec3& from, const Vec3& to) const = 0;
  /// Looks `distance` past the front of the entity's body, which is at `feet` and faces `yaw`.
  virtual Probe probe(EntityId entity, const BodyShape& shape, const Vec3& feet, Fixed yaw,
                      Fixed distance) const = 0;
  /// The box of an entity's blocker while that is closed, or else null.
  virtual const Box* closed_blocker(EntityId entity) const = 0;

  // These two need `Level::has_paths`, and use the navmesh of a kind that walks or has senses.
  /// Where a straight walk ends. The path lasts until the next query.
  virtual const Path& walk_straight(KindId kind, const Vec3& from, const Vec3& to) const = 0;
  /// The nearest place to stand, if there is one within about `reach`.
  virtual std::optional<Vec3> nearest(KindId kind, const Vec3& point, Fixed reach) const = 0;

 protected:
  ~LevelQueries() = default;
};

}  // namespace statecast
