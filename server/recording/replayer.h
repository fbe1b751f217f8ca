// A recording's world, run again from the files and commands inside it, and checked on every tick.
//
// A recording of an earlier simulation runs under today's rules, so it may stray from what was
// recorded. It then takes up the next keyframe, and goes on from the world as it really was.
#pragma once

#include "content/load.h"
#include "recording/outline.h"
#include "recording/relay.h"
#include "recording/tick_reader.h"
#include "world/world.h"

namespace statecast {

/// Where a replay first fails to match its recording.
struct Divergence {
  Tick tick;
  /// A hash does not tell where a difference lies. These are the first that differ in the next
  /// keyframe, once that has been reached.
  EntityId entity;
  std::string field;
  Tick keyframe;
  std::uint32_t recorded_simulation_version = 0;

  /// Corrected results explain it, so the recording is still of use.
  bool is_expected() const { return recorded_simulation_version < simulation_version; }
};

std::string to_string(const Divergence& divergence);

/// Whatever finds damage throws RecordingError, and leaves the world on the last good tick.
class Replayer {
 public:
  /// Starts on the recording's first tick. Both references must outlive it. The seed of `options`
  /// is not used. If the recording is of the `known` game, that is not compiled again.
  Replayer(std::istream& recording, const Vocabulary& vocabulary, WorldOptions options = {},
           Content known = {});
  Replayer(std::istream&, Vocabulary&&, WorldOptions = {}, Content = {}) = delete;

  /// From now on it takes up no keyframe as it steps, so that its commands alone make its world.
  void disable_resync() { may_resync_ = false; }

  /// Runs the next tick. Returns false if there is none.
  bool step();
  /// Goes to where `tick` is soonest reached by stepping: back or on to the last keyframe before
  /// it, unless the world is nearer as it is. Returns whether it moved.
  bool approach(Tick tick, const Outline& outline);
  /// The same, and then steps as far as `tick`.
  void go_to(Tick tick, const Outline& outline);

  /// Always the same object.
  World& world() { return *world_; }
  const World& world() const { return *world_; }
  const Content& content() const { return content_; }
  /// Of the last step.
  std::span<const Command> commands() const { return commands_; }
  /// Whether the last call of `step` took up a keyframe.
  bool has_jumped() const { return has_jumped_; }
  std::uint32_t recorded_simulation_version() const { return recorded_simulation_version_; }
  /// The first that it has met.
  const std::optional<Divergence>& divergence() const { return divergence_; }
  /// Throws RecordingError if it has met one that is not expected.
  void require_faithful() const;
  RecordingEnd ending() const { return reader_.ending(); }

 private:
  Content load(const stored::Files& files) const;
  void rewind(WorldOptions options);
  /// Makes the world of the keyframe that comes next.
  void restore(Content content, const WorldOptions& options);
  void resync_to(World recorded);
  void check(Hash recorded);
  void check(const stored::Keyframe& keyframe);

  const Vocabulary& vocabulary_;
  TickReader reader_;
  Content known_;
  Content content_;
  std::optional<World> world_;
  std::vector<Command> commands_;
  std::optional<Divergence> divergence_;
  std::uint32_t recorded_simulation_version_ = 0;
  /// While the world of an earlier simulation is not the one that was recorded.
  std::optional<CommandMapper> desync_mapper_;
  bool may_resync_ = true;
  bool has_jumped_ = false;
};

}  // namespace statecast
