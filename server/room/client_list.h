// A room's clients: how they arrive, time out, lose their connections and reconnect.
#pragma once

#include <deque>
#include <list>
#include <unordered_map>

#include "room/frame_sender.h"
#include "room/resume_keys.h"

namespace statecast {

class ClientList {
 public:
  ClientList(const World& world, const RoomClock& clock, FrameSender& frames)
      : world_(world), clock_(clock), frames_(frames) {}

  // In order of arrival.
  auto begin() { return clients_.begin(); }
  auto end() { return clients_.end(); }
  RoomClient& at(Link& link) { return *by_link_.at(&link); }
  std::size_t seats_taken() const { return clients_.size() - spectators_; }
  std::size_t spectators() const { return spectators_; }
  std::size_t connected() const { return by_link_.size(); }
  /// A snapshot, which other threads may keep.
  const std::shared_ptr<const ResumeKeys>& resume_keys();
  /// It rises whenever a client is added or removed.
  std::uint64_t revision() const { return revision_; }

  /// Adds a new client, which has a link, and gives it a resume key unless it is a spectator.
  void add(RoomClient client);
  /// Adds a disconnected client for each player of a restored world.
  void restore();
  /// Gives the link to the client whose resume key or user it has. False if there is no such
  /// client.
  bool reconnect(Link& link, const wire::Hello& hello, const Identity& identity);
  void reject(Link& link, const Goodbye& goodbye);
  void disconnect(Link& link, DisconnectCause cause);
  /// Removes a client, whether it is connected or not. The reason must be one that is final.
  void evict(RoomClient& client, const Goodbye& goodbye);

  /// Has every player leave. No client may have a link.
  void remove_all();
  /// Sends the frames that are due, and drops the clients that have timed out.
  void end_tick(bool stepped);
  /// Tells the world, and so the recording, who a client's player is.
  void identify(const RoomClient& client);

  /// The Identify, Presence and Leave commands that the world has yet to get, each with its player.
  std::deque<std::pair<EntityId, Command>> pending_commands;

 private:
  using Iterator = std::list<RoomClient>::iterator;

  /// The client stays in the list if it `may_resume` and the game allows that.
  void detach(Link& link, DisconnectCause cause, bool may_resume, std::string_view why);
  void remove(Iterator client);
  void give_key(RoomClient& client);
  Ticks resume_deadline() const;

  const World& world_;
  const RoomClock& clock_;
  FrameSender& frames_;
  std::list<RoomClient> clients_;
  std::size_t spectators_ = 0;
  std::uint64_t revision_ = 0;
  std::unordered_map<Link*, Iterator> by_link_;
  std::shared_ptr<const ResumeKeys> keys_;  ///< Null when it is out of date.
};

}  // namespace statecast
