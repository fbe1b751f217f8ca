// Why a room stops in this process, and what its clients are told.
#pragma once

#include "room/handshake.h"

namespace statecast::rooms {

enum class StopReason : std::uint8_t {
  Empty,
  Closed,    ///< By an admin.
  Outdated,  ///< It cannot take up the server's game.
  Failed,
  Shutdown,
  // After these the room is resumed, by the next server or by another node.
  LeftOpen,
  HandedOver,
  Lost,  ///< Another node may have it already, so it must not tick again.
};

inline bool ends_room(StopReason reason) { return reason < StopReason::LeftOpen; }

inline Goodbye goodbye_for(StopReason reason) {
  switch (reason) {
    case StopReason::Empty: return {CloseReason::RoomClosed, "the room was empty"};
    case StopReason::Closed: return {CloseReason::RoomClosed, "an admin has closed the room"};
    case StopReason::Outdated: return {CloseReason::RoomClosed, "the game has changed"};
    case StopReason::Failed: return {CloseReason::RoomClosed, "the room has failed"};
    case StopReason::LeftOpen: return {CloseReason::Moved, "the server is restarting"};
    case StopReason::HandedOver: return {CloseReason::Moved, "the room is moving to another node"};
    case StopReason::Lost: return {CloseReason::Moved, "this node has lost the room"};
    case StopReason::Shutdown: break;
  }
  return shutting_down();
}

}  // namespace statecast::rooms
