// What a body touches at a given place: the floor under it, and the walls and ceilings round it.
//
// A body is a cylinder from its knees, which are a step above its feet, to its head. Nothing may be
// in that cylinder. What is below the knees is floor, and holds the body where it is under the
// body's middle or, at an edge, under its sole.
#pragma once

#include "physics/terrain.h"

namespace statecast {

/// The surface under a body.
struct Support {
  Fixed height;
  bool is_ground = true;  ///< If not, it is too steep to stand on.
  const Face* face = nullptr;
  const Obstacle* platform = nullptr;
};

/// The heights between which a floor counts.
struct FloorRange {
  Fixed feet;             ///< A floor more than a step below this is a drop.
  Fixed highest;          ///< Any floor above this is out of reach,
  Fixed highest_one_way;  ///< as is a one-way platform above this.
};

class Collider {
 public:
  /// `terrain` is null on flat ground. It keeps all three references.
  Collider(const Terrain* terrain, const BodyShape& shape, std::span<const Obstacle> obstacles = {})
      : terrain_(terrain), shape_(shape), obstacles_(obstacles) {}

  const BodyShape& shape() const { return shape_; }
  std::span<const Obstacle> obstacles() const { return obstacles_; }
  bool has_terrain() const { return terrain_ != nullptr; }
  /// The same, with no obstacle but this one.
  Collider with_only(const Obstacle& obstacle) const { return {terrain_, shape_, {&obstacle, 1}}; }
  Fixed base() const { return terrain_ == nullptr ? Fixed{} : terrain_->base(); }

  /// Broad phase: whether a straight move surely comes near nothing but the level's base.
  bool is_open(const Vec3& from, const Vec3& to) const;

  Support support(const Vec3& place, const FloorRange& range) const;
  /// For a body that is standing, or about to.
  Support support(const Vec3& feet) const {
    return support(feet, {feet.y, feet.y + shape_.step, feet.y + shape_.step});
  }
  /// The contact from the nearest ground within `reach` that is within a step of the feet.
  std::optional<Contact> nearest_ground(const Vec3& feet, Fixed reach) const;

  /// Calls `visit` with each Face and each Obstacle that may be within `reach` of the body's axis.
  template <typename Visit>
  void each_near(const Vec3& feet, Fixed reach, const Visit& visit) const {
    for (const Obstacle& obstacle : obstacles_) visit(obstacle);
    if (terrain_ == nullptr) return;
    terrain_->each_face_in(
        Bounds::around(feet, reach, feet.y + shape_.step, feet.y + shape_.height), visit);
  }
  /// These measure from the body's axis, and are empty for what is not a wall or a ceiling to it.
  std::optional<Contact> contact(const Face& face, const Vec3& feet, Fixed reach) const;
  std::optional<Contact> contact(const Obstacle& obstacle, const Vec3& feet, Fixed reach) const;
  /// As `contact`, but stairs count too.
  std::optional<Contact> touch(const Face& face, const Vec3& feet, Fixed reach) const;
  std::optional<Contact> touch(const Obstacle& obstacle, const Vec3& feet, Fixed reach) const;
  /// The contact from the part of a face that is too high to be stairs.
  std::optional<Contact> wall_contact(const Face& face, const Vec3& feet, Fixed reach) const;
  /// From the axis to the nearest such part within `reach`.
  std::optional<Fixed> gap_to_walls(const Vec3& feet, Fixed reach) const;

 private:
  /// How far above the feet stairs can reach into the body.
  Fixed highest_stair() const { return shape_.step * 2 + shape_.radius * shape_.gradient; }
  /// The greatest height at which a face is a floor.
  Fixed highest_on(const Face& face, const FloorRange& range) const;
  /// The highest surface that faces up, right under a place.
  Support surface_under(const Vec3& place, const FloorRange& range) const;
  /// Calls `visit(Support, Contact)` for the nearest point of each piece of ground within `reach`.
  template <typename Visit>
  void each_ground_near(const Vec3& place, const FloorRange& range, Fixed reach,
                        const Visit& visit) const;
  template <typename Solid>
  std::optional<Contact> contact_above_stairs(const Solid& solid, const Vec3& feet,
                                              Fixed reach) const;

  const Terrain* terrain_;
  const BodyShape& shape_;
  std::span<const Obstacle> obstacles_;
};

}  // namespace statecast
