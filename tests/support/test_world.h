// A world for tests to drive. A twin world runs beside it, in which no entity sleeps, and which is
// repeatedly restored and reloaded. Any difference between the two fails the test, so every test of
// a machine also tests the scheduler, keyframes and reloads.
#pragma once

#include <map>

#include "support/games.h"

namespace statecast::test {

class TestWorld {
 public:
  static constexpr EntityId first{1};

  explicit TestWorld(Content content, std::uint64_t seed = 1);
  /// One entity with this behaviour. See `alone`.
  explicit TestWorld(const std::string& yaml) : TestWorld(game_of(alone(yaml))) {}

  // These happen on the next tick.
  void command(Command command) { commands_.push_back(std::move(command)); }
  void send(const std::string& event, EntityId to = first, std::vector<Word> payload = {});
  /// For a float, an int, a bool or a trigger.
  void set(const std::string& variable, double value, EntityId of = first);
  void force(const std::string& path, EntityId of = first);

  void run(Ticks ticks = 1);
  void run_to(Ticks tick) { run(tick - now()); }
  /// Sends an event, and runs the tick that handles it.
  void handle(const std::string& event);
  /// Joins a player, which takes a tick.
  EntityId join();

  Ticks now() const { return world_.now().number; }
  const World& world() const { return world_; }
  const Entity& entity(EntityId id = first) const;
  bool exists(EntityId id) const { return world_.population().find(id) != nullptr; }
  /// The active leaves, with spaces between.
  std::string state(EntityId of = first) const;
  /// As a file would write it.
  std::string get(const std::string& variable, EntityId of = first) const;
  double number(const std::string& variable, EntityId of = first) const {
    return std::stod(get(variable, of));
  }
  /// As the last tick left it.
  Vec3 position(EntityId of = first) const;
  double yaw(EntityId of = first) const;

  /// Each leaf entered and each event emitted since the last call: "Chase@12 shout@14".
  std::string take_log(EntityId of = first) { return std::exchange(logs_[of], {}); }
  /// The number of ticks after tick 0 on which the entity was run or written to.
  int wakes(EntityId of = first) { return wakes_[of]; }
  const std::vector<std::string>& faults() const { return faults_; }

 private:
  const Variable& variable(const std::string& name, EntityId of) const;
  void note_changes();

  Content content_;
  World world_;
  World twin_;
  std::vector<Command> commands_;
  std::map<EntityId, std::string> logs_;
  std::map<EntityId, KindId> kinds_;
  std::map<EntityId, int> wakes_;
  std::vector<std::string> faults_;
};

}  // namespace statecast::test
