// Crowd separation for `keep_apart`. Only entities that ask for it cost anything; they stay awake.
#pragma once

#include <vector>

#include "runtime/entity_ref.h"

namespace statecast {

class Separation {
 public:
  /// The distance that an entity's active states ask for; zero for none.
  static Fixed spacing_of(const EntityView& self);

  void clear() { members_.clear(); }
  void add(const EntityView& self, Fixed spacing);
  /// Call it between the last `add` and the first `adjust`.
  void sort();
  /// Steers a member around its neighbours, and pushes it out of any that it overlaps. One that
  /// is behind a wall or a floor is no neighbour.
  void adjust(const EntityView& self, Fixed spacing, const LevelQueries& level,
              Steering& steering) const;

 private:
  struct Member {
    Word cell;
    EntityId id;
    Vec3Packed position;
    Fixed32 spacing;
    Fixed32 height;
  };

  Word cell_of(const Vec3& position) const;

  std::vector<Member> members_;
  Fixed cell_size_;
};

}  // namespace statecast
