// The filters by kind, team and condition that `find`, `fly` and `zone` share.
#pragma once

#include "builtins/builtins.h"

namespace statecast::builtins {

inline constexpr Key sphere_key{"sphere", "expression", "its radius, in metres"};
inline constexpr Key box_key{"box", "expression",
                             "its size across, up and ahead, from the middle of its underside"};
inline constexpr Key kinds_key{"kinds", "[text]", "the kinds that count; all unless given"};
inline constexpr Key team_key{"team", "allegiance", "only those of the same team, or of another"};
inline constexpr Key where_key{"where", "expression", "a condition on \"other\" that must hold"};

inline constexpr Key rewind_key{
    "rewind", "flag", "false judges a player's search by the present, not by what it saw"};

/// How far below a box an entity's feet may be for it to count as in the box.
inline constexpr Fixed zone_sill = BodyShape{}.step;

inline Box with_sill(const Box& box) { return box.grown({}, zone_sill, {}); }

/// Sweeps a sphere against an entity's body, or against its blocker while that is closed.
inline Hit hit_body(const Self& self, const Vec3& from, const Vec3& to, Fixed radius,
                    const Sighting& other) {
  const Box* blocker = self.level().closed_blocker(other.id);
  return blocker != nullptr ? blocker->hit(from, to)
                            : other.shape->hit(from, to, radius, other.position, other.yaw);
}

/// Whether a ray reaches `other` at `hit`, given that it first meets the level at `wall`. A solid
/// box is among the walls too, at its present place, and must not hide itself.
inline bool is_before_walls(const Self& self, const Vec3& from, const Vec3& to, Hit wall,
                            const Sighting& other, Hit hit) {
  if (wall && other.shape->is_solid) wall = self.level().raycast(from, to, {self.id(), other.id});
  return earlier(hit, wall) == hit;
}

/// Visits each pair of an entity with the sense and a noticeable entity of `kinds` within `radius`,
/// by searching around each entity of `kinds`. Returns false at once unless `kinds` has fewer.
/// So a few players cost a few searches, however many guards or traps there are.
bool visit_pairs_if_fewer(const Surroundings& world, const KindSet& kinds, Fixed radius,
                          const auto& visit) {
  const std::size_t sensing = world.count(world.kind());
  for (std::size_t others = 0; const KindId kind : kinds) {
    if ((others += world.count(kind)) >= sensing) return false;
  }
  for (const KindId kind : kinds) {
    world.each(kind, [&](const Sighting& other) {
      if (!other.noticeable) return;
      world.within(world.kind(), other.position, radius,
                   [&](const Sighting& own) { visit(own, other); });
    });
  }
  return true;
}

/// Selects entities by kind and team.
class Filter {
 public:
  explicit Filter(const Arguments& arguments) : kinds_(arguments.kinds(kinds_key.name)) {
    if (!arguments.has(kinds_key.name)) kinds_ = arguments.all_kinds();
    if (!arguments.has(team_key.name)) return;
    arguments.require_team(team_key.name);
    wants_ally_ = arguments.choice(team_key.name) == 0;
  }

  const KindSet& kinds() const { return kinds_; }
  bool has_team() const { return wants_ally_.has_value(); }
  /// An entity with no team matches neither "same" nor "other".
  bool accepts(std::optional<Word> own_team, std::optional<Word> its_team) const {
    return !wants_ally_ || (its_team && (its_team == own_team) == *wants_ally_);
  }

 private:
  KindSet kinds_;
  std::optional<bool> wants_ally_;
};

/// A filter with a condition, and actions for each match. Both call the match `other`.
class Search {
 public:
  Search(const Arguments& arguments, std::string_view actions_key)
      : filter_(arguments),
        rewind_(arguments.flag(rewind_key.name, true) ? Rewind::On : Rewind::Off) {
    if (rewind_ == Rewind::On) arguments.allow_rewind(filter_.kinds());
    arguments.with_other([&] {
      if (arguments.has(where_key.name)) where_ = arguments.condition(where_key.name);
      actions_ = arguments.actions(actions_key);
    });
  }

  /// Visits the noticeable entities of its kinds near a point, except `self`.
  void each_near(const Self& self, const Vec3& centre, Fixed radius, VisitSighting visit) const {
    self.within(filter_.kinds(), centre, radius, rewind_, [&](const Sighting& other) {
      if (other.noticeable && other.id != self.id()) visit(other);
    });
  }

  /// Tests the team and the condition.
  bool accepts(const Self& self, EntityId other) const {
    return filter_.accepts(self.team(), self.team_of(other, rewind_)) &&
           (!where_ || self.holds_for(other, *where_, rewind_));
  }

  void act(Self& self, EntityId other) const { self.run_for(other, actions_); }

 private:
  Filter filter_;
  Rewind rewind_;
  std::optional<Expression> where_;
  Actions actions_;
};

}  // namespace statecast::builtins
