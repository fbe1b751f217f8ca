// Turns a session's callbacks into events that wait to be polled.
#pragma once

#include "statecast/callbacks.h"
#include "value_view.h"

namespace statecast::c {

class EventQueue {
 public:
  explicit EventQueue(Names& names) : names_(names) {}

  /// The callbacks refer to this queue.
  client::Callbacks callbacks();
  const statecast_event* poll();
  void clear();
  /// How often the game has changed to another version.
  std::size_t reloads() const { return reloads_; }

 private:
  /// An event and the data that it points to. `poll` sets the pointers, since entries can move.
  struct Entry {
    statecast_event event;
    std::string refused;
    std::string message;
    client::Values values;
  };

  Entry& add(statecast_event_type type);
  Entry& add(statecast_event_type type, const auto& change, std::string_view name = {});

  Names& names_;
  std::vector<Entry> entries_;
  std::size_t polled_ = 0;
  std::size_t reloads_ = 0;
  ValueView values_{&names_};
};

}  // namespace statecast::c
