// Simulates only the player, with the server's own code. Its effects on other entities are ignored.
#pragma once

#include "program/program_reader.h"
#include "replica.h"
#include "runtime/behaviour/interpreter.h"
#include "runtime/navigation/level_state.h"
#include "runtime/own_record.h"
#include "runtime/world_interface.h"

namespace statecast::client {

class PlayerSimulation final : private WorldInterface {
 public:
  /// The server is steering the player by an activity that the client does not have. The player
  /// keeps this velocity for as long as that activity's state lasts.
  struct Coasting {
    StateId state{};
    Vec3 velocity;
  };

  /// The player's state after a tick.
  struct PlayerState {
    OwnRecord record;
    bool teleported = false;
    std::vector<const Variable*> fired;
    std::optional<Coasting> coasting;
    /// Each by `Variable::collection`. The runtime changes the first, which has only those that the
    /// program uses. Samples share the second, in which an empty one may be null.
    std::vector<Collection> collections;
    std::vector<std::shared_ptr<const Contents>> contents;
  };

  /// It asks `replica` about the room, the doors and other entities.
  PlayerSimulation(const Game& game, const PredictedKind& program, const Replica& replica)
      : game_(game), program_(program), replica_(replica), level_(game) {}

  const PredictedKind& program() const { return program_; }

  /// Takes the server's record of the player, and its history, at the end of the replica's last
  /// frame.
  PlayerState start_from(OwnRecord record, const EntityHistory& history);
  /// Runs `tick`. Without an input, the controls stay as they are.
  void step(PlayerState& state, Tick tick, const InputState* input);
  /// What the player rides as `tick` leaves it. May be null.
  const SolidBody* platform_of(const PlayerState& state, Tick tick);
  EntityView inspect(const PlayerState& state, Tick tick) const {
    return {*this,
            game_,
            kind_,
            state.record.actor,
            state.record.words.data(),
            tick,
            state.collections.data()};
  }

 private:
  /// Opens and closes the blockers to match the last frame.
  void sync_blockers();
  /// The server does not put lists and maps in the record, since a viewer has them already.
  void fill_collections(PlayerState& state, const EntityHistory& history) const;
  Word ask_own(const PropertyQuery& question, Tick tick) const;

  std::optional<EntityView> find(EntityId id) const override;
  Word ask(EntityId id, const PropertyQuery& question, Tick tick) const override;
  LevelState& level() override { return level_; }
  void send(const EntityView& from, EntityId to, const statecast::Event& event, Fixed delay,
            Word tag) override;
  void cancel(const EntityView& from, Word tag) override;
  std::optional<statecast::Event> receive(const EntityView& self) override;
  void fired(const EntityView& /*self*/, const Variable& trigger) override {
    state_->fired.push_back(&trigger);
  }
  void edited(const EntityView& self, const Variable& collection, const Splice& splice) override;
  void teleporting(const EntityView& /*self*/) override { state_->teleported = true; }

  // Only the server acts on these calls.
  std::optional<EntityView> find_as_seen(const EntityView& /*by*/, EntityId /*id*/) const override {
    return std::nullopt;
  }
  void within(const EntityView& /*by*/, const KindSet& /*kinds*/, const Vec3& /*centre*/,
              Fixed /*radius*/, Rewind /*rewind*/, VisitSighting /*visit*/) const override {}
  void spawn(const EntityRef& /*by*/, const SpawnRequest& /*order*/) override {}
  void remove(EntityId /*id*/, Ticks /*delay*/) override {}
  void stalled(const EntityView& /*self*/, std::span<const Transition* const> /*taken*/) override {}

  const Game& game_;
  const PredictedKind& program_;
  const Kind& kind_ = program_.kind;
  const Replica& replica_;
  LevelState level_;
  Interpreter interpreter_;
  std::vector<Obstacle> obstacles_;
  PlayerState* state_ = nullptr;  ///< During a step.
  Tick tick_;
  mutable Sample sample_;
  mutable std::vector<Word> words_;
};

}  // namespace statecast::client
