// A LiveRoom with what it needs in a server: its world, its recording, its saves, and its host's
// events.
#pragma once

#include "host/rooms/room_instance.h"
#include "host/rooms/room_recorder.h"
#include "host/rooms/step_logger.h"
#include "host/saves/room_saves.h"

namespace statecast::rooms {

class LiveInstance final : public RoomInstance {
 public:
  LiveInstance(RoomSpec spec, InitialWorld initial, RoomStorage storage, RoomServices& services);

  LiveRoom& room() override { return room_; }
  admin::Inspector& inspector() override { return inspector_; }

  const Content& content() const override { return *running_; }
  std::optional<Tick> recorded_from() const override { return recorder_.first_tick(); }
  void find_recording(OnFound then) override { recorder_.find_file(std::move(then)); }

  bool is_owned() const override { return is_owned_(); }
  void start() override;
  void tick() override;
  bool reload(const std::shared_ptr<const Content>& next) override;
  bool is_recorded() const override { return recorder_.is_recording(); }
  void stop(StopReason reason) override;
  void finish(StopReason reason) override;

 private:
  void observe(std::span<const Command> commands);

  RoomSpec spec_;
  RoomServices& services_;
  std::function<bool()> is_owned_;
  std::shared_ptr<const Content> first_;  ///< The world does not own the game that it starts with.
  std::shared_ptr<const Content> running_ = first_;
  std::shared_ptr<const Content> newest_;
  World world_;
  StepLogger logger_{world_};
  RoomRecorder recorder_;
  Instant step_began_;
  std::optional<HostBridge> bridge_;
  std::optional<saves::RoomSaves> saves_;
  LiveRoom room_{world_, [this](std::span<const Command> commands) { observe(commands); }};
  admin::Inspector inspector_{room_, *this};
};

}  // namespace statecast::rooms
