// Reads each link's Hello, and from then on passes its messages to the room that its ticket names.
#pragma once

#include <mutex>
#include <unordered_map>
#include <variant>

#include "room/room.h"

namespace statecast {

/// The router's way to a room. It may skip a call, as it does for a room that has failed.
class RoomHandle {
 public:
  virtual ~RoomHandle() = default;
  virtual void with_room(FunctionRef<void(Room&)> call) = 0;
};

/// A subclass has the rooms: it redeems tickets, ticks the rooms and shuts them down.
class LinkRouter : public Endpoint {
 public:
  explicit LinkRouter(Ticks tick_rate);
  ~LinkRouter() override;

  void connect(Link& link) final;
  void receive(Link& link, std::span<const std::uint8_t> message) final;
  void reject(Link& link, CloseReason reason, std::string_view text) final;
  void disconnect(Link& link, DisconnectCause cause) final;

 protected:
  struct Admission {
    RoomHandle* room;
    Identity identity;
  };
  /// Uses the ticket up. Gives the open room that it is for, or why the client is turned away.
  virtual std::variant<Admission, Goodbye> redeem(std::string_view ticket) = 0;

  /// Call it once the rooms have ticked. It closes the links that rooms asked to close, which they
  /// cannot do from another thread, and the links that have sent no Hello in time.
  void end_tick();
  Ticks ticks() const { return ticks_; }
  /// Closes a room's links without telling the room. Null means the links that have no room yet.
  void close_links(const RoomHandle* room, const Goodbye& goodbye);

 private:
  class Route;

  void read_hello(Route& route, std::span<const std::uint8_t> message);
  void finish_closing();

  Ticks tick_rate_;
  Ticks ticks_ = 0;
  std::unordered_map<Link*, std::unique_ptr<Route>> routes_;
  std::mutex mutex_;
  std::vector<Route*> closing_;
};

}  // namespace statecast
