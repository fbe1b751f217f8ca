// Puts each link through to the room that its ticket names.
#pragma once

#include <mutex>
#include <unordered_map>

#include "host/rooms/tenant.h"

namespace statecast::rooms {

/// The first four calls are those of an Endpoint.
class Switchboard {
 public:
  /// The open room that a ticket is for, or why there is none. It does not use the ticket up.
  using Directory = std::function<std::variant<Tenant*, Goodbye>(std::string_view ticket)>;

  Switchboard(Directory directory, Ticks tick_rate);
  ~Switchboard();

  void connect(Link& link);
  void receive(Link& link, std::span<const std::uint8_t> message);
  void reject(Link& link, CloseReason reason, std::string_view text);
  void disconnect(Link& link, Parting parting);

  /// Call it once the rooms have ticked. A room cannot close a link itself, since it may be on
  /// another thread, so that is done here. So is giving up on those that have said nothing.
  void end_tick();
  /// Closes the links of a room, without telling it; or, given null, those that have no room yet.
  void cut_off(const Tenant* tenant, const Goodbye& goodbye);

 private:
  class Line;

  void put_through(Line& line, std::span<const std::uint8_t> hello);
  static void pass(const Line& line, FunctionRef<void(Room&)> call);
  void close_lines();

  Directory directory_;
  Ticks tick_rate_;
  Ticks beats_ = 0;
  std::unordered_map<Link*, std::unique_ptr<Line>> lines_;
  std::mutex mutex_;
  std::vector<Line*> closing_;
};

}  // namespace statecast::rooms
