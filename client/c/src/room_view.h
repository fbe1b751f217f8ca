// Presents a `RoomInfo` as the C API's struct.
#pragma once

#include <utility>

#include "constants.h"
#include "statecast/rooms.h"
#include "storage.h"

namespace statecast::c {

class RoomView {
 public:
  explicit RoomView(client::RoomInfo room) : room_(std::move(room)) {
    const auto parameter = [](const auto& each) {
      return to_field(each.first.c_str(), each.second);
    };
    view_ = {room_.name.c_str(), parameters_.assign(room_.parameters, parameter),
             room_.parameters.size(), room_.players, room_.max_players};
  }
  RoomView(const RoomView&) = delete;
  RoomView& operator=(const RoomView&) = delete;

  const statecast_room* get() const { return &view_; }

 private:
  client::RoomInfo room_;
  PointerList<statecast_value> parameters_;
  statecast_room view_{};
};

}  // namespace statecast::c
