// Collide and slide: moves a body through the level by short parts.
//
// Each part is tried where it would end. Whatever is wrong there (a wall, a ceiling, a steep face,
// a ledge) gives a half-plane, and the part becomes the nearest move within all of those so far. A
// body takes a part only once nothing is wrong with it, so it never enters a solid. A body that was
// put inside one may move, but never deeper.
#pragma once

#include "physics/collider.h"
#include "physics/half_planes.h"

namespace statecast {

/// Where a body is, and what holds it.
struct Stance {
  Vec3 feet;
  bool grounded = false;
  bool is_wedged = false;  ///< It is held by walls, in a gap too narrow to fall through.
  const Obstacle* platform = nullptr;
};

/// What a walking body does at a drop.
enum class Ledges : bool { Fall, Stop };

/// How a move up or down ended.
struct Drop {
  bool is_stopped = false;  ///< By a floor, a ceiling or an edge.
  Vec3 deflection;          ///< How far edges and steep faces pushed the body aside.
};

class Mover {
 public:
  /// It keeps both references.
  Mover(const Collider& collider, const Area& bounds)
      : collider_(collider), shape_(collider.shape()), bounds_(bounds) {}

  /// Makes a horizontal move, sliding along walls. A grounded body keeps to the floor.
  void slide(Stance& stance, const Vec3& move, Ledges ledges) const;
  /// Finds what holds a grounded body that has not moved by itself.
  void settle(Stance& stance) const;
  /// Moves up, or down if `height` is negative. A body that comes down on what it cannot stand on
  /// slides off by `slip` on each call.
  Drop move_vertically(Stance& stance, Fixed height, Fixed slip) const;

  /// The nearest place within `reach` at which the body fits and stands, if there is one.
  std::optional<Vec3> make_room(const Vec3& feet, Fixed reach) const;
  /// Whether a walk in a straight line gets there.
  bool can_walk(const Vec3& from, const Vec3& to) const;

  /// No face can be passed in one part, since a body's axis stays a radius from it.
  Fixed longest_part() const { return shape_.radius / 2; }

 private:
  struct Attempt {
    Stance start;
    Fixed height;  ///< Of the feet at the end, unless the floor there is higher.
    Fixed climb;   ///< How far up or down a floor may be and still be walked onto.
    Ledges ledges = Ledges::Fall;
    bool forgives = true;  ///< What the body overlaps at the start, it may go on overlapping.
  };
  struct Outcome {
    Vec3 feet;
    Support support;
  };
  struct Overlap {
    Vec3 away;
    Fixed depth;
  };

  Fixed longest_vertical_part() const;

  void slide_part(Stance& stance, const Vec3& part, Ledges ledges) const;
  /// Puts a body on the floor that it has walked to, or lets it start to fall.
  void stand(Stance& stance, const Outcome& outcome, Fixed climb) const;
  /// Returns whether the whole part was made.
  bool move_part_vertically(Stance& stance, Fixed height, Fixed slip, Drop& drop) const;
  bool is_wedged(const Vec3& feet) const;
  /// How far from `feet` towards `height` the body can go straight up or down.
  Fixed last_clear_height(const Vec3& feet, Fixed height) const;

  /// The nearest move to `wanted` with which nothing is wrong. Empty if there is none.
  std::optional<Outcome> resolve(const Attempt& attempt, const Vec3& wanted) const;
  /// Works out where a move ends, and returns the worst thing that is wrong with it.
  std::optional<Overlap> test(const Attempt& attempt, const Vec3& move, Outcome& outcome) const;
  /// `start` is where the body came from, if what it overlapped there is forgiven.
  std::optional<Overlap> deepest_overlap(const Vec3& feet, const Vec3* start) const;

  const Collider& collider_;
  const BodyShape& shape_;
  const Area& bounds_;
};

}  // namespace statecast
