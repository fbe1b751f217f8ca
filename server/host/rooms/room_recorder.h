// The room's side of what it stores: it records each step, and passes on the step's host events.
#pragma once

#include "host/rooms/initial_world.h"
#include "host/rooms/room_services.h"

namespace statecast::rooms {

/// Where a room is stored, and who must know. The functions run on the disk's threads.
struct RoomStorage {
  std::unique_ptr<RecordingFiles> files;  ///< If null, nothing is recorded.
  /// Also called on the room's thread. False while another node may have taken the room.
  std::function<bool()> is_owned = [] { return true; };
  /// Called once the room can be resumed from its files, and again if they have been deleted.
  std::function<void()> on_resumable;
  /// Called once the room has ended, and its files are closed.
  std::function<void()> on_end;
};

/// No call waits for the disk, except `finish`.
class RoomRecorder {
 public:
  /// The world runs the game of `sources`. The references must outlive it.
  RoomRecorder(const World& world, std::shared_ptr<const Sources> sources, const RoomSpec& spec,
               RecentEvents recent, RoomStorage storage, RoomServices& services);
  RoomRecorder(const RoomRecorder&) = delete;
  RoomRecorder& operator=(const RoomRecorder&) = delete;
  ~RoomRecorder();

  /// Call it after each step, with the time that the step took.
  void record(std::span<const Command> commands, std::chrono::nanoseconds work);
  /// Call it after each tick, even during a pause.
  void maintain(Instant now);
  /// Sends the ticks so far to the disk.
  void flush();
  void write_keyframe();
  bool is_recording() const { return recorder_.has_value(); }
  /// The first tick of the file that is being written, if one is.
  std::optional<Tick> first_tick() const {
    return recorder_ && !writer_->is_failing() ? std::optional{first_tick_} : std::nullopt;
  }
  /// Gives `then` the path of that file on a disk's thread, once the file has the present tick.
  void find_file(std::function<void(const std::filesystem::path&)> then);

  /// Throws RecordingError if the recording is incomplete.
  void finish(bool has_ended);

 private:
  void add_events();
  void start_recording();
  /// If `work` fails, the recording is cut short.
  void with_recorder(FunctionRef<void(Recorder&)> work);
  void cut_short(std::string_view why);
  bool is_file_too_large() const;

  const World& world_;
  std::shared_ptr<const Sources> sources_;
  const RoomSpec& spec_;
  RoomServices& services_;
  bool has_files_;
  RoomStorage storage_;
  std::shared_ptr<RoomWriter> writer_;  ///< Null once it has finished.
  std::optional<Recorder> recorder_;
  Tick first_tick_;
  std::string failure_;
  Instant flush_by_;
  Instant restart_at_;
};

}  // namespace statecast::rooms
