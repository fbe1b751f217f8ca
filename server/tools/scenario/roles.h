// Resolves the names in a scenario: its roles (the `cast` key), the level's entities and built-ins.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"

namespace statecast::scenario {

/// What a scenario's expression can query besides a `Property`. The subject of a query about a role
/// is the role's index.
enum class Query : std::uint8_t {
  Id = 128,
  Variable,     ///< `detail` is the key of the variable's name.
  InState,      ///< `detail` is the key of the state's path.
  Playing,      ///< `detail` is the key of an animator state's name: "Run" or "layer.Run".
  Destination,  ///< The level that the game has last sent the player to.
  // These have no role.
  Count,    ///< `detail` is a kind.
  Emitted,  ///< `detail` is an event.
  Time,
};

struct Role {
  std::string name;
  std::vector<const Kind*> kinds;  ///< The kinds that its entity may have.
  EntityId id;                     ///< Set if the id is known before the scenario runs.
};

class ScenarioRoles final : public Scope {
 public:
  /// The room and the level's named entities are roles from the start.
  ScenarioRoles(const Game& game, Diagnostics& diagnostics);

  const Game& game() const { return game_; }
  Diagnostics& diagnostics() const { return diagnostics_; }
  const Role& operator[](std::size_t role) const { return roles_[role]; }
  std::size_t size() const { return roles_.size(); }
  void add(Role role, const Place& place);
  /// Splits "hero.health" into the role's index and "health", which is empty for a bare role name.
  std::optional<std::pair<std::size_t, std::string_view>> split(std::string_view name) const;

  // On an error, these report a diagnostic and return nothing or a harmless value.
  std::optional<std::size_t> role(const Node& name) const;
  const Variable* variable(std::size_t role, const Node& name) const;
  /// The state's path.
  std::string state(std::size_t role, const Node& name) const;
  CompiledExpression expression(const Node& node, const std::optional<Type>& type);
  Ticks duration(const Node& node);

  std::optional<Symbol> find(std::string_view name) override;
  Symbol member(std::string_view name) override;
  Symbol in_state(std::string_view name) override;
  Symbol member_in_state(std::string_view name) override;
  std::optional<Symbol::Defined> definition(std::string_view name) override;
  const Game* game_of_members() const override { return &game_; }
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
