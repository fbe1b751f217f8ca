// What all live rooms of a process share.
#pragma once

#include "host/saves/save_service.h"
#include "host/storage/fault_log.h"
#include "host/storage/room_writer.h"
#include "net/auth/room_request.h"
#include "net/auth/token.h"
#include "statecast/hosting.h"

namespace statecast::rooms {

/// It must outlive the rooms.
struct RoomServices {
  Hosting hosting;
  std::optional<Webhook> webhook;
  std::optional<FaultLog> faults;
  Disk disk;
  std::uint64_t file_bytes = UINT64_MAX;  ///< Of a recording.
  std::optional<std::size_t> files_kept;
  std::uint64_t data_bytes = UINT64_MAX;     ///< Of the data folder.
  std::vector<EntityId> traced;              ///< In the main room.
  saves::SaveService* saves = nullptr;       ///< Without it, nothing is loaded or stored.
  std::optional<access::Secret> travel_key;  ///< Without it, nobody travels.

  WorldOptions world_options(const RoomSpec& spec) const {
    return {.seed = spec.seed,
            .traced = spec.name == access::main_room ? traced : std::vector<EntityId>{}};
  }
};

}  // namespace statecast::rooms
