// The names that a scenario's expressions may use: its cast, the level's, and a few of its own.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"

namespace statecast::scenario {

/// What a scenario can ask besides a `Property`. A question about a role has its number as its
/// subject.
enum class Query : std::uint8_t {
  Id = 128,
  Variable,  ///< By the key of its name.
  InState,   ///< By the key of its path.
  Playing,   ///< By the key of an animator state's name, alone or after its layer's and a dot.
  // These are about no role.
  Count,    ///< By kind.
  Emitted,  ///< By event.
  Time,
};

struct Role {
  std::string name;
  std::vector<const Kind*> kinds;  ///< Those that it may be.
  EntityId id;                     ///< If it is known before anything runs.
};

class ScenarioRoles final : public Scope {
 public:
  /// It starts with the room and the level's entities.
  ScenarioRoles(const Game& game, Diagnostics& diagnostics);

  const Game& game() const { return game_; }
  Diagnostics& diagnostics() const { return diagnostics_; }
  const Role& operator[](std::size_t role) const { return roles_[role]; }
  std::size_t size() const { return roles_.size(); }
  void add(Role role, const Place& place);
  /// The role whose name `name` is or starts with, and what follows that and a dot.
  std::optional<std::pair<std::size_t, std::string_view>> split(std::string_view name) const;

  // These report their errors, and then give nothing or a harmless value.
  std::optional<std::size_t> role(const Node& name) const;
  const Kind* kind(const Node& name) const;
  const Variable* variable(std::size_t role, const Node& name) const;
  /// The state's path.
  std::string state(std::size_t role, const Node& name) const;
  CompiledExpression expression(const Node& node, const std::optional<Type>& type);
  Ticks duration(const Node& node);

  std::optional<Symbol> find(std::string_view name) override;
  Symbol member(std::string_view name) override;
  Symbol in_state(std::string_view name) override;
  Symbol member_in_state(std::string_view name) override;
  std::vector<std::string> names() const override;
  Ticks tick_rate() const override { return game_.settings.tick_rate; }

 private:
  // These throw NameError.
  std::optional<Symbol> find_on_role(std::size_t role, std::string_view part) const;
  Symbol find_playing(std::size_t role, std::string_view state) const;
  const State& resolve(std::size_t role, std::string_view state) const;
  [[noreturn]] void no_variable(std::size_t role, std::string_view name) const;
  const Variable* find_variable(std::size_t role, std::string_view name) const;

  const Game& game_;
  Diagnostics& diagnostics_;
  std::vector<Role> roles_;
  std::map<std::string, Symbol, std::less<>> fixed_names_;
  std::optional<NameError> no_such_state_;  ///< From the last `in_state`, for `member_in_state`.
};

}  // namespace statecast::scenario
