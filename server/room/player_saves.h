// What a live room needs of whatever loads and stores its players. No call may wait for a store.
#pragma once

#include "room/client_list.h"

namespace statecast {

class PlayerSaves {
 public:
  virtual ~PlayerSaves() = default;

  /// Whether each new client needs a user, and must wait until it `is_loaded`.
  virtual bool is_active() const = 0;
  virtual bool is_store_up() const = 0;
  /// False while the world must stand still.
  virtual bool may_step() const = 0;

  /// Called as each tick begins. It marks clients as loaded, and may evict them.
  virtual void update(ClientList& clients, const RoomClock& clock) = 0;
  /// Adds a loaded client's Join, and the orders that set its saved variables.
  virtual void load(const RoomClient& client, std::vector<Command>& commands) = 0;
  /// It may add orders.
  virtual void before_step(std::vector<Command>& commands) = 0;
  virtual void after_step() = 0;
  /// The client is about to leave with the pass that has this id.
  virtual void note_travel(const RoomClient& client, std::string pass) = 0;
};

}  // namespace statecast
