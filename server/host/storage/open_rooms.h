// The list, on disk, of the rooms that are open outside a cluster. Each room has a JSON file, whose
// readers pass over the fields that they do not know.
#pragma once

#include "host/rooms/room_spec.h"
#include "host/storage/data_folder.h"
#include "host/storage/owned_folder.h"

namespace statecast::rooms {

struct OpenRoom {
  RoomSpec spec;
  /// The first file of its latest recording. Some file of that recording can be resumed from.
  std::filesystem::path recording;
  std::string url;               ///< Of the server that ran it last.
  std::filesystem::path origin;  ///< The recording that `--resume FILE` started it from, if any.
};

/// Any thread may use it, and a call that fails throws DiskError.
class OpenRooms {
 public:
  explicit OpenRooms(const DataFolder& data) : root_(data.root()), folder_(data.open_rooms()) {}

  void add(const OpenRoom& room);
  void remove(const RoomSpec& spec);

  /// Takes the rooms of servers that have gone. If some were served at `url`, it takes only those,
  /// since the clients of the others will look for them elsewhere. Of two rooms with one name, it
  /// takes the newer if it `keeps_names_unique`.
  std::vector<OpenRoom> take_abandoned(const std::string& url, bool keeps_names_unique = true);
  /// Whether a live server has rooms that it serves at `url`.
  bool has_live_server_at(const std::string& url) const;

  /// The open rooms in `folder`, whoever has them. `root` is the data folder.
  static std::vector<OpenRoom> list(const std::filesystem::path& root,
                                    const std::filesystem::path& folder);

 private:
  std::filesystem::path root_;
  OwnedFolder folder_;
};

}  // namespace statecast::rooms
