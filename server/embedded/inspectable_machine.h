// A Machine that exposes its world, for tools such as `statecast step`.
#pragma once

#include "content/load.h"
#include "statecast/machine.h"
#include "world/world.h"

namespace statecast {

struct Machine::Instance {
  /// `content` must have a subject.
  Instance(const Content& content, std::uint64_t world_seed);

  const Kind& kind() const { return (*game)[kind_id]; }
  /// Null before `start`, and once the behaviour has removed it.
  const Entity* entity() const { return world ? world->population().find(id) : nullptr; }
  EntityView view() const { return world->inspect(*entity()); }
  void require_started() const;
  void order(Order::Type type, std::string name, std::vector<Word> words = {});

  std::shared_ptr<const Game> game;
  KindId kind_id;
  std::uint64_t seed;
  EntityId id;
  std::unique_ptr<World> world;
  std::vector<Command> orders;
};

class InspectableMachine : public Machine {
 public:
  using Machine::Machine;
  InspectableMachine(const Content& content, std::uint64_t seed)
      : Machine(std::make_unique<Instance>(content, seed)) {}

  const Game& game() const { return *instance_->game; }
  const Kind& kind() const { return instance_->kind(); }
  EntityId id() const { return instance_->id; }
  /// Valid only after `start`.
  const World& world() const { return *instance_->world; }
  const Entity* entity() const { return instance_->entity(); }
  EntityView view() const { return instance_->view(); }
};

}  // namespace statecast
