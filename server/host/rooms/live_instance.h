// A LiveRoom with what it needs in a server: its world, its recording, and its host's events.
#pragma once

#include "host/rooms/initial_world.h"
#include "host/rooms/room_instance.h"
#include "host/rooms/step_logger.h"
#include "host/rooms/webhook.h"
#include "net/auth/room_request.h"
#include "recording/background_writer.h"

namespace statecast::rooms {

/// What all live rooms share. It must outlive them.
struct RoomServices {
  Hosting hosting;
  BackgroundWriter writer;
  std::optional<Webhook> webhook;
  std::uint64_t file_bytes = UINT64_MAX;  ///< Of a recording.
  std::optional<std::size_t> files_kept;
  std::vector<EntityId> traced;  ///< In the main room.

  WorldOptions world_options(const RoomSpec& spec) const {
    return {.seed = spec.seed,
            .traced = spec.name == access::main_room ? traced : std::vector<EntityId>{}};
  }
};

class LiveInstance final : public RoomInstance {
 public:
  /// With no files, nothing is recorded.
  LiveInstance(RoomSpec spec, InitialWorld initial, std::unique_ptr<RecordingFiles> files,
               RoomServices& services);

  LiveRoom& room() override { return room_; }
  admin::Inspector& inspector() override { return inspector_; }

  void report() override;
  void report_end(bool has_moved) override;
  void reload(const std::shared_ptr<const Content>& next) override;
  bool is_recorded() const override { return logger_.is_recording(); }
  void finish() override;

 private:
  RecordingSink open_sink();
  void observe(std::span<const Command> commands);

  RoomSpec spec_;
  RoomServices& services_;
  std::shared_ptr<const Content> first_;  ///< The world does not own the game that it starts with.
  std::shared_ptr<const Content> newest_;
  World world_;
  std::vector<Json> unposted_;
  bool has_stepped_ = false;
  std::unique_ptr<RecordingFiles> files_;
  std::optional<BackgroundWriter::Stream> stream_;
  StepLogger logger_;
  std::optional<HostBridge> bridge_;
  LiveRoom room_{world_, [this](std::span<const Command> commands) { observe(commands); }};
  admin::Inspector inspector_{room_};
};

}  // namespace statecast::rooms
