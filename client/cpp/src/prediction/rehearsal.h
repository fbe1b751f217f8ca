// The player alone, run by the server's own code. Whatever it would do to others is left out.
#pragma once

#include "runtime/world_interface.h"
#include "runtime/behaviour/interpreter.h"
#include "runtime/navigation/navigation.h"
#include "runtime/own_record.h"
#include "replica.h"

namespace statecast::client {

class Rehearsal final : private WorldInterface {
 public:
  /// What a tick leaves.
  struct Take {
    OwnRecord record;
    bool teleported = false;
    std::vector<const Variable*> fired;
  };

  /// It asks `replica` about the room, the doors and other entities.
  Rehearsal(const Game& game, const Kind& kind, const Replica& replica)
      : game_(game), kind_(kind), replica_(replica), navigation_(game) {}

  /// Makes the blockers as the last frame has them.
  void follow_blockers();
  /// Runs `tick`. Without an input, the controls stay as they are.
  void step(Take& take, Tick tick, const InputState* input);
  Self inspect(Take& take, Tick tick) {
    return {*this, game_, kind_, take.record.actor, take.record.words.data(), tick};
  }

 private:
  std::optional<Self> find(EntityId id) override;
  Word ask(EntityId id, const PropertyQuery& question, Tick tick) override;
  Navigation& navigation() override { return navigation_; }
  void send(const Self& from, EntityId to, const statecast::Event& event, Fixed delay,
            Word tag) override;
  void cancel(const Self& from, Word tag) override;
  std::optional<statecast::Event> receive(const Self& self) override;
  void fired(const Self& /*self*/, const Variable& trigger) override {
    take_->fired.push_back(&trigger);
  }
  void teleporting(const Self& /*self*/) override { take_->teleported = true; }

  // The server's to do, or to hear of.
  std::optional<Self> find_as_seen(const Self& /*by*/, EntityId /*id*/) override {
    return std::nullopt;
  }
  void within(const Self& /*by*/, const KindSet& /*kinds*/, const Vec3& /*centre*/,
              Fixed /*radius*/, Surroundings::Visit /*visit*/) override {}
  void spawn(const Self& /*by*/, const SpawnOrder& /*order*/) override {}
  void remove(EntityId /*id*/, Ticks /*delay*/) override {}
  void entered(const Self& /*self*/, StateId /*state*/) override {}
  void emitted(const Self& /*self*/, const statecast::Event& /*event*/, Audience /*to*/) override {}
  void deciding(const Self& /*self*/, const statecast::Event* /*event*/,
                std::span<const Transition* const> /*transitions*/) override {}
  void fault(const Self& /*self*/, std::string /*message*/) override {}

  const Game& game_;
  const Kind& kind_;
  const Replica& replica_;
  Navigation navigation_;
  Interpreter interpreter_;
  Take* take_ = nullptr;  ///< During a step.
  Tick tick_;
  Sample sample_;
  std::vector<Word> words_;
};

}  // namespace statecast::client
