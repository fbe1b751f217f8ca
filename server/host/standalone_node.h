// A server that is in no cluster. It keeps the list of its open rooms on disk, and resumes the
// rooms that earlier servers left open.
#pragma once

#include "host/rooms/cluster.h"
#include "host/rooms/live_instance.h"
#include "host/storage/open_rooms.h"

namespace statecast::host {

struct StandaloneOptions {
  std::optional<std::string> record;  ///< The file for the main room's first recording.
  bool no_record = false;
  bool is_fresh = false;     ///< Forget the rooms that were left open.
  bool leaves_open = false;  ///< Leave the rooms open at a stop.
};

/// The main room's world, from the file that `--resume` names.
struct ResumedMain {
  std::filesystem::path file;
  rooms::InitialWorld initial;
};

/// Call it from the main thread.
class StandaloneNode final : public rooms::Cluster {
 public:
  /// The references must outlive it. `seed` is that of a new main room.
  StandaloneNode(StandaloneOptions options, rooms::DataFolder data, std::string url,
                 std::optional<std::uint64_t> seed, rooms::Rooms& rooms,
                 rooms::RoomServices& services);
  ~StandaloneNode() override;

  /// Starts to resume the rooms that were left open, and opens the main room unless it is one of
  /// them. Throws std::runtime_error.
  void start(std::optional<ResumedMain> resumed);

  rooms::RoomSlot& open(rooms::RoomSpec spec) override;
  void update() override;
  void leave() override;
  void finish_leaving() override;
  std::optional<std::string> node_of(const std::string& room) const override;

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<rooms::OpenRoom> take_abandoned_rooms();
  void open_main(std::optional<ResumedMain> resumed);
  void resume(const rooms::OpenRoom& room);
  // Background jobs call these two.
  std::unique_ptr<rooms::RoomInstance> load(const rooms::OpenRoom& room,
                                            const rooms::GameVariants& variants);
  std::unique_ptr<rooms::LiveInstance> instantiate(rooms::OpenRoom room,
                                                   rooms::InitialWorld initial);

  StandaloneOptions options_;
  rooms::DataFolder data_;
  std::string url_;
  std::optional<std::uint64_t> seed_;
  rooms::Rooms& rooms_;
  rooms::RoomServices& services_;
  std::optional<rooms::OpenRooms> open_rooms_;      ///< Empty if rooms cannot be resumed.
  std::unique_ptr<RecordingFiles> named_files_;     ///< Of `--record`, until the main room opens.
  std::map<std::string, rooms::OpenRoom> waiting_;  ///< For the disk to work again.
  SessionIndex recordings_;                         ///< As they were at the start. Jobs read it.
  Clock::time_point next_retry_;
  bool wants_main_ = false;
  bool has_left_ = false;
};

}  // namespace statecast::host
