// Decides when each client gets a frame, and what happens to a client that is not keeping up.
#pragma once

#include "room/client.h"
#include "room/handshake.h"
#include "room/room_clock.h"

namespace statecast {

class FrameSender {
 public:
  FrameSender(const World& world, const RoomClock& clock, bool is_replay);

  Replicator& replicator() { return *replicator_; }
  /// An epoch is an unbroken timeline. A reload or a seek begins another.
  std::uint32_t epoch() const { return epoch_; }
  /// Every view must have been closed.
  void begin_epoch();
  /// Lets clients tell this node's ownership of the room from an earlier node's.
  void set_revision(std::uint64_t revision) { revision_ = revision; }
  /// The URLs of the cluster's nodes. Clients are told whenever this is another list.
  void set_nodes(std::shared_ptr<const std::vector<std::string>> nodes) {
    nodes_ = std::move(nodes);
  }

  /// Ends the client's gap, if it has one and its link is ready. `is_stepping` says that the
  /// replicator will publish a step before the next frame.
  void reopen_view(RoomClient& client, bool is_stepping);
  /// Starts a gap, which lasts until the client has a view again.
  void close_view(RoomClient& client);
  /// For a client that has no player.
  void move_view(RoomClient& client, const Viewpoint& viewpoint);
  bool can_see(const RoomClient& client, EntityId id) const {
    return client.view != nullptr && replicator_->is_seen(id, *client.view);
  }

  /// Whether a last frame would tell the client anything.
  bool has_news(const RoomClient& client) const {
    return client.view != nullptr &&
           (!client.view->draft.is_empty() || client.messages.has_news() || client.nodes != nodes_);
  }
  /// Sends a frame if one is due. Returns a Goodbye if the connection must end.
  std::optional<Goodbye> update(RoomClient& client, bool stepped);
  /// The client must have a view. The frame lasts until the next call.
  MessageView take_frame(RoomClient& client);

 private:
  void hold_back(RoomClient& client);
  bool is_frame_due(const RoomClient& client, bool stepped) const;

  const World& world_;
  const RoomClock& clock_;
  bool is_replay_;
  std::optional<Replicator> replicator_{std::in_place, world_};  ///< Replaced for each epoch.
  std::uint32_t epoch_;
  std::uint32_t instance_ = epoch_;
  std::uint64_t revision_ = 0;
  std::shared_ptr<const std::vector<std::string>> nodes_;
};

}  // namespace statecast
