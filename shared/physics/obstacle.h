// What is solid but is not part of the terrain: closed blockers, such as doors, and solid bodies.
#pragma once

#include <span>
#include <vector>

#include "physics/body.h"
#include "statecast/level_queries.h"

namespace statecast {

/// A box of the level that is solid only while it is closed.
struct Blocker {
  Box box;
  EntityId entity;           ///< It is closed while this is in a state that `blocks`.
  std::uint32_t colour = 0;  ///< 0xRRGGBB, for clients.
};

/// A blocker or a solid body, where it is at the end of a tick.
struct Obstacle {
  enum class Type : std::uint8_t {
    Blocker,   ///< Nothing stands on it, and a body that it closes on walks out on any side.
    Cylinder,  ///< Nothing stands on it or steps over it.
    Platform,
    OneWayPlatform,  ///< It is a floor, and no more.
  };

  Type type = Type::Blocker;
  Box box;  ///< A cylinder just fits in it.
  EntityId entity;
  Vec3 step;   ///< How far it has moved on this tick,
  Fixed turn;  ///< and turned.

  static Obstacle of(const Blocker& blocker) {
    return {Type::Blocker, blocker.box, blocker.entity};
  }

  bool is_platform() const { return type >= Type::Platform; }
  /// Where a point that was fixed to it as the tick began is now.
  Vec3 carry(const Vec3& point) const;
  /// Seen from above.
  Contact contact_with(const Vec3& point) const;
  /// Empty unless it is within `reach` of `point`, and partly between the two heights.
  std::optional<Contact> contact_with(const Vec3& point, Fixed bottom, Fixed top,
                                      Fixed reach) const;
};

/// A solid body and its course.
struct SolidBody {
  EntityId entity;
  Obstacle::Type type = Obstacle::Type::Cylinder;
  Vec3Packed size;
  Segment segment;

  static SolidBody of(EntityId entity, const BodyShape& shape, const Segment& segment);

  /// Keeps it where it is as `tick` begins.
  void stop(Tick tick) {
    segment = {
        .origin = segment.position_before(tick), .yaw = segment.yaw_before(tick), .since = tick};
  }
  Obstacle at(Tick tick) const;
};

/// Raycasts against the boxes of obstacles. A one-way platform stops no ray.
Hit hit(std::span<const Obstacle> obstacles, const Vec3& from, const Vec3& to,
        IgnoredEntities ignored = {});

/// The blockers that are closed in one world.
class ClosedBlockers {
 public:
  /// Returns whether that changed anything.
  bool set(const Blocker& blocker, bool is_closed);
  /// The entity's blocker if it is closed, or else null.
  const Obstacle* of(EntityId entity) const;
  std::span<const Obstacle> all() const { return closed_; }

 private:
  std::vector<Obstacle> closed_;  ///< By rising entity.
};

}  // namespace statecast
