// Presents a `RoomInfo` as the C API's struct.
#pragma once

#include <utility>

#include "constants.h"
#include "statecast/rooms.h"
#include "value_view.h"

namespace statecast::c {

class RoomView {
 public:
  explicit RoomView(client::RoomInfo room) : room_(std::move(room)) {
    view_ = {room_.name.c_str(), parameters_.view_fields(room_.parameters), room_.parameters.size(),
             room_.players, room_.max_players};
  }
  RoomView(const RoomView&) = delete;
  RoomView& operator=(const RoomView&) = delete;

  const statecast_room* get() const { return &view_; }

 private:
  client::RoomInfo room_;
  ValueView parameters_;
  statecast_room view_{};
};

}  // namespace statecast::c
