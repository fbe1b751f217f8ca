// Runs a recording's world again from the files and commands inside it, and checks each tick's
// hash.
//
// A recording from an older simulation version runs under the current rules, so it may desync. The
// replayer then resyncs: it restores the next keyframe, and continues from the recorded world.
#pragma once

#include "content/load.h"
#include "recording/command_mapper.h"
#include "recording/recording_index.h"
#include "recording/restore.h"
#include "recording/tick_reader.h"
#include "world/world.h"

namespace statecast {

/// A desync: the point at which a replay first fails to match its recording.
struct Divergence {
  Tick tick;
  /// A hash does not tell what differs. `entity` and `field` are the first that differ in the next
  /// keyframe, and are set once the replay has reached it.
  EntityId entity;
  std::string field;
  Tick keyframe;
  std::uint32_t recorded_simulation_version = 0;

  /// The recording is from an older simulation version, which explains the desync.
  bool is_expected() const { return recorded_simulation_version < simulation_version; }
};

std::string to_string(const Divergence& divergence);

/// A call that finds damage throws RecordingError, and leaves the world on the last good tick.
class Replayer {
 public:
  /// Starts on the keyframe `from`, or else on the recording's first tick. The stream and the
  /// vocabulary must outlive the replayer. The seed in `options` is ignored. If the recording holds
  /// the `known` game, it is not compiled again.
  Replayer(std::istream& recording, const Vocabulary& vocabulary, WorldOptions options = {},
           Content known = {}, const std::optional<RecordingIndex::KeyframeEntry>& from = {});
  Replayer(std::istream&, Vocabulary&&, WorldOptions = {}, Content = {}) = delete;

  /// Stops `step` from restoring keyframes, so that the world results from the commands alone.
  void disable_resync() { may_resync_ = false; }

  /// Runs the next tick. Returns false if there is none.
  bool step();
  /// Seeks backward or forward to the last keyframe before `tick`, unless the world is already
  /// between the two. Returns whether the world changed.
  bool seek_near(Tick tick, const RecordingIndex& index);
  /// Calls `seek_near`, and then steps up to `tick`.
  void go_to(Tick tick, const RecordingIndex& index);

  /// Always the same object, even after a seek.
  World& world() { return *world_; }
  const World& world() const { return *world_; }
  const Content& content() const { return content_; }
  /// The commands of the last step.
  std::span<const Command> commands() const { return commands_; }
  /// Whether the last call of `step` resynced to a keyframe.
  bool has_jumped() const { return has_jumped_; }
  std::uint32_t recorded_simulation_version() const { return recorded_simulation_version_; }
  /// The first desync so far.
  const std::optional<Divergence>& divergence() const { return divergence_; }
  /// Throws RecordingError if there has been an unexpected desync.
  void require_in_sync() const;
  RecordingEnd ending() const { return reader_.ending(); }

 private:
  Content load(const stored::Files& files) const;
  void rewind(WorldOptions options);
  void restore(const RecordingIndex::KeyframeEntry& keyframe, const WorldOptions& options);
  /// Restores the world from the keyframe that the reader is positioned at.
  void restore(Content content, const WorldOptions& options);
  void resync_to(const DecodedKeyframe& keyframe, const Game& game, const WorldOptions& options);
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
  /// Set from an expected desync until the next resync.
  std::optional<CommandMapper> desync_mapper_;
  bool may_resync_ = true;
  bool has_jumped_ = false;
};

}  // namespace statecast
