// Finds the tick on which an entity enters a state, takes a transition, receives an event or meets
// a condition. It only reads the world.
#pragma once

#include <list>
#include <variant>

#include "host/admin/recorded_session.h"
#include "world/world.h"

namespace statecast::admin {

struct Breakpoint {
  enum class On : std::uint8_t { State, Transition, Event, Condition };

  int id = 0;
  std::string kind;
  EntityId entity;  ///< None, for every entity of the kind.
  On on = On::State;
  std::string what;     ///< A state's path, a transition's id, an event's name or an expression.
  std::string text;     ///< "enters Alive/Flee"
  std::string problem;  ///< Why it can stop nothing in the present version of the game.
};

class Breakpoints {
 public:
  static constexpr std::size_t most = 64;

  struct Hit {
    int breakpoint = 0;
    EntityId entity;
  };

  /// The arguments must outlive it.
  Breakpoints(const World& world, const RecordedSession& session)
      : world_(world), session_(session) {}

  /// Gives it an id and a text. Throws MachineError if it names something that the game lacks.
  void add(Breakpoint breakpoint);
  /// False if there is none with that id.
  bool remove(int id);
  void clear() { all_.clear(); }
  std::vector<Breakpoint> list() const;

  /// The entities that the world must explain.
  bool needs_explained(EntityId id) const;
  /// Call it after each step. Gives the oldest breakpoint that the step has met.
  std::optional<Hit> check();
  /// Call it instead when the world has jumped to another tick.
  void restart();

 private:
  /// A breakpoint with its names looked up in one version of the game.
  struct Bound {
    Breakpoint breakpoint;
    std::shared_ptr<const Game> game;
    KindId kind{};
    std::variant<std::monostate, StateId, const Transition*, EventId, CompiledExpression> target;
    std::vector<EntityId> matching;  ///< The entities that met its condition on the last tick.

    bool covers(EntityId id, KindId its_kind) const {
      return its_kind == kind && (!breakpoint.entity || breakpoint.entity == id);
    }
  };

  /// Throws MachineError.
  void bind(Bound& bound) const;
  void bind_again(Bound& bound) const;
  std::vector<EntityId> find_matching(const Bound& bound) const;
  // Each gives the entity that met the breakpoint on the last tick, if any did.
  static EntityId met_by(Bound& /*bound*/, std::monostate /*nothing*/) { return {}; }
  EntityId met_by(Bound& bound, StateId state) const;
  EntityId met_by(Bound& bound, const Transition* transition) const;
  EntityId met_by(Bound& bound, EventId event) const;
  EntityId met_by(Bound& bound, const CompiledExpression& condition) const;

  const World& world_;
  const RecordedSession& session_;
  std::list<Bound> all_;
  int last_id_ = 0;
};

}  // namespace statecast::admin
