// Which entities a search, a flight or a zone takes notice of.
#pragma once

#include "compiler/draft.h"
#include "builtins/builtins.h"
#include "runtime/navigation/navigation.h"

namespace statecast::builtins {

inline constexpr Key sphere_key{"sphere", "expression", "its radius, in metres"};
inline constexpr Key box_key{"box", "expression",
                             "its size across, up and ahead, from the middle of its underside"};
inline constexpr Key kinds_key{"kinds", "[text]", "the kinds that count; all unless given"};
inline constexpr Key team_key{"team", "allegiance", "only those of the same team, or of another"};
inline constexpr Key where_key{"where", "expression", "a condition on \"other\" that must hold"};

inline constexpr Key rewind_key{
    "rewind", "flag", "false judges a player's search by the present, not by what it saw"};

inline bool is_in_sight(const Self& self, const Vec3& from, const Vec3& to, EntityId other) {
  return self.game().motor.is_clear(from, to, self.host().navigation().closed(),
                                    {self.id(), other});
}

inline Hit hit_level(const Self& self, const Vec3& from, const Vec3& to) {
  return self.game().motor.hit(from, to, self.host().navigation().closed(), {self.id()});
}

/// On an entity's body, which is its blocker while that is closed.
inline Hit hit_body(const Self& self, const Vec3& from, const Vec3& to, Fixed radius,
                    const Sighting& other) {
  const Blocker* blocker = self.host().navigation().closed().of(other.id);
  return blocker != nullptr ? blocker->box.hit(from, to)
                            : hit_figure(from, to, radius, other.position);
}

/// By kind and team.
class Filter {
 public:
  explicit Filter(const Arguments& arguments) : kinds_(arguments.kinds(kinds_key.name)) {
    const Game& game = arguments.game();
    if (!arguments.has(kinds_key.name))
      kinds_ = game.kinds_that([&](const Kind& kind) { return kind.id != game.room; });

    if (const Node* team = arguments.fields().find(team_key.name)) {
      const GameDraft& draft = arguments.context().draft;
      require_team(draft, arguments.kind(), team->place);
      wants_ally_ = draft.choice(*team, grammar::allegiance) && team->text == "same";
    }
  }

  const KindSet& kinds() const { return kinds_; }
  /// One that has no team is neither of the same nor of another.
  bool accepts(std::optional<Word> own_team, std::optional<Word> its_team) const {
    return !wants_ally_ || (its_team && (its_team == own_team) == *wants_ally_);
  }

 private:
  KindSet kinds_;
  std::optional<bool> wants_ally_;
};

/// A filter with a condition, and actions for what passes it. Both name that entity `other`.
class Search {
 public:
  Search(const Arguments& arguments, std::string_view actions_key)
      : filter_(arguments), rewinds_(arguments.fields().flag(rewind_key.name, true)) {
    Context& context = arguments.context();
    for (const KindId kind : filter_.kinds())
      context.draft.game.kinds[index_of(kind)].is_sought |= rewinds_;
    const bool had_other = std::exchange(context.has_other, true);
    if (const Node* where = arguments.fields().find(where_key.name))
      where_ = context.expression(*where, {Type::Bool});
    actions_ = arguments.actions(actions_key);
    context.has_other = had_other;
  }

  /// Visits the noticeable entities of its kinds near a point, but for `self`.
  void each_near(Self self, const Vec3& centre, Fixed radius, Surroundings::Visit visit) const {
    if (rewinds_) self.look_back();
    self.host().within(self, filter_.kinds(), centre, radius, [&](const Sighting& other) {
      if (other.noticeable && other.id != self.id()) visit(other);
    });
  }

  /// By team and condition.
  bool accepts(Self self, EntityId other) const {
    self.set_other(other);
    if (rewinds_) self.look_back();
    return filter_.accepts(self.team(), self.host().find_as_seen(self, other)->team()) &&
           (!where_ || self.holds(*where_));
  }

  void act(Self& self, EntityId other) const {
    const EntityId outer = self.set_other(other);
    actions_(self);
    self.set_other(outer);
  }

 private:
  Filter filter_;
  bool rewinds_;
  std::optional<Expression> where_;
  Actions actions_;
};

}  // namespace statecast::builtins
