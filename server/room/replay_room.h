// A room that shows a recording. Its clients are spectators, and it plays only while it has some.
#pragma once

#include "room/room.h"

namespace statecast {

/// Steps a world through a recording.
class Playback {
 public:
  virtual ~Playback() = default;

  virtual Ticks ticks_left() = 0;
  /// Returns the step's commands.
  virtual std::span<const Command> step() = 0;
  /// Whether the last step loaded a keyframe, so that its changes do not describe all that changed.
  virtual bool has_jumped() const = 0;
};

class ReplayRoom final : public Room {
 public:
  ReplayRoom(World& world, Playback& playback, Observer observer);

  void tick() override;
  /// Starts every client's timeline again, as it must after a seek.
  void restart_views();
  /// Views follow this entity while it exists, and otherwise the first player.
  void follow(EntityId id);
  EntityId followed() const;

 private:
  bool is_full() const override { return false; }
  void prepare_join(RoomClient& client, NamedArguments, const Identity&) override {
    client.has_joined = true;
  }
  void take_input(RoomClient&, const wire::Input&) override {}
  void take_message(RoomClient&, const std::string&, const NamedArguments&) override {
    throw ArgumentError{"this is a replay"};
  }
  void step(bool is_last);

  Playback& playback_;
  EntityId chosen_;
};

}  // namespace statecast
