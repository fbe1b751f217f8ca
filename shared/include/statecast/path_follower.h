// Takes an entity to a goal: in a straight line on flat ground or through the air, or along a path
// on the navmesh. Its state, with the path's next few corners, is kept in the memory of the
// activity that uses it.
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
  /// For an activity's `physics`. It leaves the heading as it is.
  void steer(const Self& self, Steering& steering) const;

  Tick next_update(const Self& self) const;
  Vec3 velocity() const {
    return {number(VelocityX), has_paths() ? number(VelocityY) : Fixed{}, number(VelocityZ)};
  }

  // These need `Level::has_paths`.
  /// As `head_for`, but as part of the same walk, so the time that it has been held up still
  /// counts. Call `advance` after it.
  void redirect(const Vec3& goal, Fixed stride, Self& self, Fixed short_by);
  /// Goes on along the same path at another speed, which must not be zero.
  void set_stride(Fixed stride, Self& self);
  /// Searches for the nearest place that is `distance` from a threat, or else for the furthest.
  void escape(const Vec3& threat, Fixed distance, Fixed stride, Self& self);
  /// Where `head_for` would go for a point: the floor under it, unless the entity floats.
  static Vec3 place_of(const Vec3& point, const Self& self);
  Vec3 goal() const;
  Fixed stride() const { return number(Stride); }
  bool has_goal() const { return memory_[Goal] != 0; }
  bool is_waiting() const { return memory_[SearchAt] != 0; }
  bool is_escaping() const { return has(Escapes); }
  /// Whether it has a straight way to its goal, so that only other bodies can be in the way.
  bool is_on_last_leg() const { return has(Arrives) && !has(HasMore) && memory_[Corners + 1] == 0; }
  /// The corners that are still ahead, at height 0.
  static std::vector<Vec3> corners(ConstMemory memory);

 private:
  static constexpr std::size_t most_corners = 5;
  enum Words : std::uint8_t {
    VelocityX,
    VelocityZ,
    Until,
    // The rest are there only with `Level::has_paths`.
    VelocityY,
    Flags,
    Stride,
    ShortBy,
    Goal,
    GoalY,
    SearchAt,   ///< The tick on which it may search, or zero.
    LegEnd,     ///< Where this leg should end.
    LeastLeft,  ///< The least of the way that has been left at any setback, or zero.
    Blocked,    ///< The ticks of setbacks since that fell.
    Beyond,     ///< The length of the path after the corners that are kept.
    LinkEnd,    ///< Of the link that follows the last corner, or zero.
    LinkEndY,
    Corners,
  };
  enum Flag : std::uint8_t {
    Arrives = 1,        ///< The path leads to the goal.
    HasMore = 2,        ///< It goes on after the corners that are kept.
    OverPlatforms = 4,  ///< Its last leg is off the navmesh.
    Unreserved = 8,     ///< No search is reserved for `SearchAt`, so it must ask again then.
    OnLink = 16,
    Escapes = 32,      ///< It has been told to `escape`,
    SeeksRefuge = 64,  ///< and its goal is still the threat.
    Redirected = 128,  ///< Its corners still lead to the goal that it had before.
  };
  /// The type of the link is in the flags, from this bit on.
  static constexpr int link_type_shift = 8;

  bool has_paths() const { return memory_.size() > Flags; }
  bool has(Flag flag) const { return (memory_[Flags] & flag) != 0; }
  Fixed number(Words word) const { return Fixed::from_raw(memory_[word]); }
  void set_velocity(const Vec3& step);

  // path_follower.cpp
  void set_goal(const Vec3& goal, Fixed stride, Fixed short_by);
  void give_up();
  /// Plans again if a blocker has closed on the path, or has opened while the path falls short.
  void check_blockers(Self& self);
  void plan(Self& self);
  void search(Self& self);
  void wait_for_search(const Self& self, std::optional<Tick> turn);
  /// With `crosses_platforms`, a last leg leads from the path's end to the goal.
  void take(const Path& path, Self& self, bool crosses_platforms = false);
  /// Whether the body can walk straight from a place to its goal, with platforms for floor.
  bool can_cross_platforms(const Vec3& from, const Self& self) const;
  /// Goes on from the last corner that is kept. Returns false if the walk is over.
  bool leave_corners(Self& self);
  /// Counts `ticks` against the walk, unless less is left of it than ever. Every way that a walk
  /// can be held up comes here, so every walk ends.
  void note_setback(Fixed left, Ticks ticks, const Self& self);
  /// Clears the setbacks of a walk that has got nearer since them.
  void note_progress(const Self& self);
  void forget_setbacks() { memory_[LeastLeft] = memory_[Blocked] = 0; }
  /// A new goal makes the way longer or shorter, which is neither a setback nor progress.
  void allow_for_new_goal(Fixed longer, const Self& self);
  /// Whether it has been held up for a moment, and for so long that the walk fails.
  bool is_caught(const Self& self) const;
  bool is_stuck(const Self& self) const { return memory_[Blocked] > longest_hold_up(self); }
  /// Whether it has been held up within a few metres of its goal.
  bool is_near_goal() const;
  Ticks longest_hold_up(const Self& self) const;

  // path_legs.cpp
  /// Starts the leg to the first corner that has not been reached.
  void aim(const Self& self, bool is_displaced = false);
  /// Finds the way on after something has moved the entity off its leg.
  void recover(Self& self, const Vec3& displacement);
  /// Puts a corner behind it before its other corners.
  void step_back(const Self& self);
  /// How far from its leg the entity is as `tick` begins.
  Vec3 displacement(const Self& self, Tick tick) const;
  Fixed length_left(const Self& self) const;
  /// The whole of `advance`, for a body that floats.
  Status glide(const Self& self);

  // link_traversal.cpp
  void start_link(Self& self);
  void cross_link(Self& self);
  Vec3 link_end() const;
  OffMeshLink::Type link_type() const {
    return static_cast<OffMeshLink::Type>(index_of(memory_[Flags] >> link_type_shift) %
                                          OffMeshLink::types);
  }

  Memory memory_;
};

}  // namespace statecast
