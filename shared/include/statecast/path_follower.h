// Walks an entity to a goal: in a straight line on flat ground, or along a path on the navmesh. Its
// state, with the path's next few corners, is kept in the memory of the activity that uses it.
#pragma once

#include "statecast/parts.h"

namespace statecast {

class PathFollower {
 public:
  /// The words that it takes, at the start of an activity's memory.
  static std::vector<std::string> words(const GameDescription& game);

  PathFollower(const GameDescription& game, Memory memory);

  /// Starts walking, to stop `short_by` before the goal. `stride` is the distance of one tick; with
  /// zero it fails. While it waits for a search, it follows its previous path.
  void head_for(const Vec3& goal, Fixed stride, Self& self, Fixed short_by = {});
  /// Goes in a straight line, or stands, with no regard to the level, and succeeds on `until`.
  void drift(const Vec3& velocity, Tick until);
  /// For an activity's `update`. It fails where it can get no nearer.
  Status advance(Self& self);

  Tick next_update(const Self& self) const;
  Vec3 velocity() const {
    return {Fixed::from_raw(memory_[VelocityX]), {}, Fixed::from_raw(memory_[VelocityZ])};
  }
  Steering::Footing footing() const;

  // These need a navmesh.
  Vec3 goal() const;
  Fixed stride() const { return Fixed::from_raw(memory_[Stride]); }
  bool has_goal() const { return memory_[Goal] != 0; }
  bool is_waiting() const { return memory_[SearchAt] != 0; }
  /// The corners that are still ahead, at height 0.
  static std::vector<Vec3> corners(ConstMemory memory);

 private:
  static constexpr std::size_t most_corners = 5;
  enum Words : std::uint8_t {
    VelocityX,
    VelocityZ,
    Until,
    // The rest are there only with a navmesh.
    Flags,
    Stride,
    ShortBy,
    Goal,
    GoalY,
    SearchAt,  ///< The tick on which it may search, or zero.
    LegEnd,    ///< Where this leg should end.
    Blocked,   ///< Consecutive ticks on which the entity has hardly moved.
    Corners,
  };
  enum Flag : std::uint8_t {
    Arrives = 1,     ///< The path leads to the goal.
    HasMore = 2,     ///< It has more corners than are kept.
    OffPath = 4,     ///< The entity was pushed off the path, and must collide with walls.
    Unreserved = 8,  ///< No search is reserved for `SearchAt`, so it must ask again then.
  };

  bool is_on_navmesh() const { return memory_.size() > Flags; }
  bool has(Flag flag) const { return (memory_[Flags] & flag) != 0; }
  void give_up();
  /// Plans again if a blocker has closed on the path, or has opened while the path falls short.
  void check_blockers(Self& self);
  void plan(Self& self);
  void search(Self& self);
  void take(const Path& path, Self& self);
  /// Starts the leg to the first corner that has not been reached.
  void aim(const Self& self);
  /// How far from its leg the entity is as `tick` begins.
  Vec3 displacement(const Self& self, Tick tick) const;

  Memory memory_;
};

}  // namespace statecast
